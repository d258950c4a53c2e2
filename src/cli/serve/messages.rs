//! The requests and answers of `serve`.

use std::num::NonZero;
use std::path::PathBuf;

use anyhow::Context;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use serde_json::value::RawValue;
use serde_with::skip_serializing_none;

use crate::author::plan::Goal;
use crate::author::running::{Outcome, State};
use crate::base::{Result, Stop};
use crate::play::Frame;
use crate::show::report::{Search, Verdict};

const DIGITS: &[u8] = b"0123456789abcdef";

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object such as {\"op\": \"start\", \"level\": 1}")]
pub struct Request {
    pub op: Op,
    pub id: Option<Value>,
    pub level: Option<NonZero<u16>>,
    pub screen: Option<Screen>,
    pub reading: Option<Box<RawValue>>,
    pub recording: Option<PathBuf>,
    pub state: Option<u64>,
    pub action: Option<Value>,
    pub steps: Option<Vec<(u64, Value)>>,
    /// In seconds.
    pub timeout: Option<f64>,
    #[serde(default)]
    pub to: Goal,
    #[serde(default)]
    pub want: Vec<Detail>,
    /// As `want`, but left out of the answer if the model fails on them.
    #[serde(default)]
    pub prefetch: Vec<Detail>,
    #[serde(default)]
    pub free: Vec<u64>,
}

/// What can still be read of a request that is refused.
#[derive(Deserialize)]
pub struct Envelope {
    pub id: Option<Value>,
    #[serde(default)]
    pub free: Vec<u64>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Op {
    Start,
    Follow,
    Step,
    StepMany,
    Get,
    Free,
    Info,
    Compile,
    Solve,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Detail {
    Screen,
    Reading,
    Fired,
    World,
    Key,
    Png,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "a screen is 64 rows of 64 colours from 0 to 15")]
pub enum Screen {
    Numbers(Vec<Vec<u8>>),
    Digits(String),
}

#[skip_serializing_none]
#[derive(Default, Serialize)]
pub struct Answer {
    pub id: Option<Value>,
    pub verdict: Option<Verdict>,
    pub message: Option<String>,
    #[serde(flatten)]
    pub info: Option<Info>,
    #[serde(flatten)]
    pub state: Option<Described>,
    pub states: Option<Vec<Described>>,
    pub actions: Option<Vec<String>>,
    pub search: Option<Search>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub warnings: Vec<String>,
}

#[derive(Serialize)]
pub struct Info {
    pub game: String,
    pub game_id: String,
    pub levels: Vec<usize>,
    pub rules: Vec<String>,
    pub parser_trusted: bool,
    pub native: bool,
    pub held: usize,
}

#[skip_serializing_none]
#[derive(Serialize)]
pub struct Described {
    pub state: u64,
    pub level: usize,
    pub outcome: Outcome,
    pub screen: Option<String>,
    pub reading: Option<Box<RawValue>>,
    pub fired: Option<Vec<String>>,
    pub world: Option<String>,
    pub key: Option<String>,
    pub png: Option<String>,
}

impl Described {
    pub fn new(number: u64, state: &State) -> Self {
        let (level, outcome) = (state.level() + 1, state.outcome());
        let (screen, reading, fired, world, key, png) = Default::default();
        Self { state: number, level, outcome, screen, reading, fired, world, key, png }
    }
}

impl Answer {
    pub fn failed(stop: &Stop) -> Self {
        let message = stop.message();
        let message = message.strip_prefix("error: ").unwrap_or(message).to_owned();
        Self { verdict: Some(Verdict::of(stop)), message: Some(message), ..Self::default() }
    }
}

impl Screen {
    pub fn frame(self) -> Result<Frame> {
        let colour =
            |digit| (0..).zip(DIGITS).find(|&(_, &known)| known == digit).map(|found| found.0);
        let pixels = match self {
            Self::Numbers(rows) => {
                rows.iter().all(|row| row.len() == Frame::SIDE).then(|| rows.concat())
            }
            Self::Digits(digits) => digits.bytes().map(colour).collect(),
        };
        let frame = pixels.and_then(|pixels| Frame::from_pixels(&pixels));
        Ok(frame.context("`screen`: a screen is 64 rows of 64 colours from 0 to 15")?)
    }
}

/// A digit a pixel, row by row, which is read many times faster than a list of numbers.
pub fn digits(frame: &Frame) -> Result<String> {
    let digit = |&colour: &u8| colour.wrapping_add(if colour < 10 { b'0' } else { b'a' - 10 });
    Ok(String::from_utf8(frame.pixels().iter().map(digit).collect())?)
}
