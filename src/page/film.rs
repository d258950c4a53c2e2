//! The recorded play for the replay, in the form that `templates/page/film.js` describes.

use std::collections::BTreeMap;
use std::io::Write;

use anyhow::Result;
use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::Compression;
use flate2::write::GzEncoder;
use serde::Serialize;

use super::Build;
use super::shown::image;
use crate::picture::PALETTE;
use crate::plan::{self, Plan, Played};
use crate::recording::{Action, Frame, Outcome};

pub struct Film {
    /// JSON, gzipped and in base 64, so that no name in it can end its element.
    pub data: String,
    pub runs: Vec<Reel>,
    /// Each level that some run plays, from 0, with a picture of its first screen.
    pub levels: BTreeMap<usize, String>,
    /// Pictures of the first and the last screen of the certified run.
    pub ends: Option<(String, String)>,
}

/// A run that has something to show.
pub struct Reel {
    pub name: String,
    pub steps: usize,
    pub certified: bool,
}

#[derive(Serialize)]
struct Data<'a> {
    palette: [[u8; 3]; 16],
    openings: Vec<Opening>,
    routes: Vec<Route<'a>>,
    runs: Vec<Run<'a>>,
}

#[derive(Serialize)]
struct Opening {
    level: usize,
    screen: String,
    covered: bool,
    ignored: Option<String>,
}

#[derive(Serialize)]
struct Route<'a> {
    opening: usize,
    steps: Vec<Step<'a>>,
}

#[derive(Serialize)]
struct Step<'a> {
    action: u8,
    click: Option<(u8, u8)>,
    outcome: &'static str,
    fired: Option<&'a [usize]>,
    changes: Option<Vec<(usize, String)>>,
}

#[derive(Serialize)]
struct Run<'a> {
    name: &'a str,
    routes: Vec<usize>,
}

impl Film {
    pub fn new(build: &Build) -> Result<Self> {
        let plan = build.plan;
        let mut played: Vec<&[Played]> = plan.played.chunk_by(|a, b| a.run == b.run).collect();
        played.sort_by_key(|attempts| attempts[0].run != plan.runs.certified);
        let name = |attempts: &[Played]| &plan.runs.all[attempts[0].run].archived;

        let runs = played.iter().map(|attempts| Run {
            name: name(attempts),
            routes: attempts.iter().map(|attempt| attempt.route).collect(),
        });
        let data = Data {
            palette: PALETTE,
            openings: openings(build),
            routes: routes(build),
            runs: runs.collect(),
        };
        let mut packed = GzEncoder::new(Vec::new(), Compression::default());
        packed.write_all(&serde_json::to_vec(&data)?)?;

        let reels = played.iter().map(|attempts| Reel {
            name: name(attempts).clone(),
            steps: (attempts.iter().map(|at| plan.routes[at.route].steps)).sum(),
            certified: attempts[0].run == plan.runs.certified,
        });
        Ok(Self {
            data: BASE64_STANDARD.encode(packed.finish()?),
            runs: reels.collect(),
            levels: level_pictures(plan)?,
            ends: played.first().map(|run| ends(plan, run)).transpose()?,
        })
    }
}

fn openings(build: &Build) -> Vec<Opening> {
    let openings = build.plan.openings.iter().enumerate();
    let opening = |(id, opening): (usize, &plan::Opening)| {
        let seen = build.replay.openings.get(&id);
        let mask = seen.and_then(|seen| seen.ignored.as_ref());
        Opening {
            level: opening.level + 1,
            screen: digits(opening.first.pixels()),
            covered: seen.is_some(),
            // A number's last digit is the first pixel.
            ignored: mask.map(|digits| digits.chars().rev().collect()),
        }
    };
    openings.map(opening).collect()
}

fn routes<'a>(build: &Build<'a>) -> Vec<Route<'a>> {
    let Build { plan, replay, .. } = *build;
    let route = |route: &'a plan::Route| {
        let mut seen = replay.steps(route);
        let mut before = &plan.openings[route.opening].first;
        let moves = route.parts.iter().flat_map(|&id| &plan.parts[id].moves);
        let steps = moves.map(|step| Step {
            action: step.action.number(),
            click: match step.action {
                Action::Click { x, y } => Some((x, y)),
                _ => None,
            },
            outcome: match step.outcome {
                Outcome::GoesOn => "goes on",
                Outcome::Won => "won",
                Outcome::Lost => "lost",
            },
            fired: seen.next().map(|seen| &seen.fired[..]),
            changes: (step.screen.as_ref())
                .map(|after| changes(std::mem::replace(&mut before, after), after)),
        });
        Route {
            opening: route.opening,
            steps: steps.collect(),
        }
    };
    plan.routes.iter().map(route).collect()
}

/// For each row that differs, the place of its first changed pixel and the colours up to its last.
fn changes(before: &Frame, after: &Frame) -> Vec<(usize, String)> {
    let [before, after] = [before, after].map(|frame| frame.pixels().chunks(Frame::SIDE));
    let rows = before.zip(after).enumerate();
    let changed = rows.filter(|(_, (old, new))| old != new);
    let stretch = |(y, (old, new)): (usize, (&[u8], &[u8]))| {
        let differs = |&x: &usize| old[x] != new[x];
        let first = (0..Frame::SIDE).find(differs)?;
        let last = (0..Frame::SIDE).rfind(differs)?;
        Some((y * Frame::SIDE + first, digits(&new[first..=last])))
    };
    changed.filter_map(stretch).collect()
}

fn digits(colours: &[u8]) -> String {
    let digit = |&colour: &u8| char::from_digit(colour.into(), 16);
    colours.iter().filter_map(digit).collect()
}

fn level_pictures(plan: &Plan) -> Result<BTreeMap<usize, String>> {
    let mut firsts = BTreeMap::new();
    for opening in &plan.openings {
        firsts.entry(opening.level).or_insert(&opening.first);
    }
    let picture = |(level, first)| Ok((level, image(first)?));
    firsts.into_iter().map(picture).collect()
}

fn ends(plan: &Plan, run: &[Played]) -> Result<(String, String)> {
    let [first, last] = [run[0], run[run.len() - 1]].map(|played| plan.attempt(played));
    let screen = last.steps.iter().rev().find_map(|at| at.screen.as_ref());
    Ok((image(&first.first)?, image(screen.unwrap_or(&last.first))?))
}
