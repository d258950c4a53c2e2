//! `model.toml`: what a model says about itself.

use std::num::{NonZeroU32, NonZeroUsize};
use std::path::{Component, Path};

use serde::{Deserialize, Deserializer, de::Error};

use super::problem::Problem;
use crate::format::Kind;
use crate::format::v1::{self, runs::is_game_id};

pub const FILE: &str = "model.toml";

/// Real games have about ten.
const MAX_LEVELS: usize = 1000;

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Manifest {
    /// `ar25`, or with its version, `ar25-0c556536`.
    #[serde(deserialize_with = "game_id")]
    pub game: String,
    #[serde(default)]
    pub summary: String,
    #[serde(default)]
    pub how_it_plays: String,
    /// The run that `faithful` is about, by its name under `runs/`.
    #[serde(default, deserialize_with = "run_name")]
    pub certified: Option<String>,
    /// The number of levels, for recordings that do not say it.
    #[serde(default, deserialize_with = "level_count")]
    pub levels: Option<usize>,
    /// The actions that people take to win each level, from the first.
    #[serde(default)]
    pub human_baseline: Vec<NonZeroU32>,
    /// The levels, from 1, on which the search for a shortest win is known to fail.
    #[serde(default)]
    pub open_levels: Vec<NonZeroUsize>,
    /// Whether the game keeps state across RESET, so that its recordings may contradict each other.
    #[serde(default)]
    pub carries_state: bool,
    /// The most steps that the kernel checks in one theorem.
    pub steps_per_theorem: Option<NonZeroU32>,
    /// Present for a model with its own screen parser.
    pub parser: Option<Parser>,
}

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Parser {
    /// The program and its arguments, or nothing if the author writes the readings in another way.
    #[serde(default, deserialize_with = "words")]
    pub command: Vec<String>,
    /// The seconds that it may take for one run.
    pub timeout: Option<NonZeroU32>,
}

impl Manifest {
    /// The keys that say what an archive's runs mean.
    pub fn sealed(&self) -> v1::Manifest {
        v1::Manifest {
            game: self.game.clone(),
            certified: self.certified.clone(),
            levels: self.levels,
            parser: self.parser.as_ref().map(|_| serde::de::IgnoredAny),
        }
    }

    /// It has no parser's command, since an archive's is never run.
    pub(super) fn of_archive(sealed: &v1::Manifest, text: &str) -> Self {
        let whole = Self::parse(text).ok();
        Self {
            game: sealed.game.clone(),
            summary: String::new(),
            how_it_plays: String::new(),
            certified: sealed.certified.clone(),
            levels: sealed.levels,
            human_baseline: Vec::new(),
            open_levels: Vec::new(),
            carries_state: whole.as_ref().is_some_and(|whole| whole.carries_state),
            steps_per_theorem: whole.and_then(|whole| whole.steps_per_theorem),
            parser: sealed.parser.map(|_| Parser { command: Vec::new(), timeout: None }),
        }
    }

    pub fn kind(&self) -> Kind {
        self.sealed().kind()
    }

    pub(super) fn parse(text: &str) -> Result<Self, Problem> {
        toml::from_str(text)
            .map_err(|error| Problem::new(error.span().unwrap_or(0..0), error.message()))
    }
}

fn game_id<'de, D: Deserializer<'de>>(input: D) -> Result<String, D::Error> {
    let id = String::deserialize(input)?;
    if !is_game_id(&id) {
        return Err(D::Error::custom(
            "`game` must be a game's id, such as `ar25` or `ar25-0c556536`",
        ));
    }
    Ok(id)
}

fn run_name<'de, D: Deserializer<'de>>(input: D) -> Result<Option<String>, D::Error> {
    let name = String::deserialize(input)?;
    let inside = Path::new(&name).components().all(|part| matches!(part, Component::Normal(_)));
    if name.is_empty() || !inside {
        return Err(D::Error::custom(
            "`certified` must name a file under runs/, such as `win.jsonl.gz`",
        ));
    }
    Ok(Some(name))
}

fn level_count<'de, D: Deserializer<'de>>(input: D) -> Result<Option<usize>, D::Error> {
    let count = usize::deserialize(input).ok().filter(|count| (1..=MAX_LEVELS).contains(count));
    let refusal =
        || D::Error::custom(format!("`levels` must be a whole number from 1 to {MAX_LEVELS}"));
    count.map(Some).ok_or_else(refusal)
}

fn words<'de, D: Deserializer<'de>>(input: D) -> Result<Vec<String>, D::Error> {
    let words = shlex::split(&String::deserialize(input)?).filter(|words| !words.is_empty());
    words.ok_or_else(|| {
        D::Error::custom("`command` must be a program and its arguments, with every quote closed")
    })
}
