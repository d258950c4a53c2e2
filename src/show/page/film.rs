//! The recorded play for the replay, in the form that `templates/page/film.js` describes.

use std::collections::{BTreeMap, HashMap};
use std::io::Write;

use anyhow::Result;
use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::Compression;
use flate2::write::GzEncoder;
use serde::Serialize;

use super::Build;
use super::shown::image;
use crate::author::replay::OpeningSeen;
use crate::format::v1::{Plan, Played};
use crate::play::pixels::hex;
use crate::play::{self, Action, Frame, Outcome};
use crate::show::names::ShortNames;
use crate::show::picture::PALETTE;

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

#[derive(Default, Serialize)]
struct Data<'a> {
    palette: [[u8; 3]; 16],
    openings: Vec<Opening>,
    /// The place of each of those, by its opening in the plan and its screen.
    #[serde(skip)]
    known: HashMap<(usize, &'a Frame), usize>,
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
struct Attempt<'a> {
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
    attempts: Vec<Attempt<'a>>,
}

impl Film {
    pub fn new(build: &Build) -> Result<Self> {
        let plan = build.plan;
        let mut played: Vec<&[Played]> = plan.played.chunk_by(|a, b| a.run == b.run).collect();
        played.sort_by_key(|attempts| attempts[0].run != plan.certified);
        let name = |attempts: &[Played]| &plan.runs[attempts[0].run].name;

        let mut data = Data { palette: PALETTE, ..Data::default() };
        for &run in &played {
            let attempts = run.iter().map(|&at| data.attempt(build, at)).collect();
            let name = name(run);
            data.runs.push(Run { name, attempts });
        }
        let mut packed = GzEncoder::new(Vec::new(), Compression::default());
        packed.write_all(&serde_json::to_vec(&data)?)?;

        let short = ShortNames::new(plan.runs.iter().map(|run| &run.name))?;
        let reels = played.iter().map(|attempts| Reel {
            name: short.apply(name(attempts)),
            steps: (attempts.iter().map(|at| plan.routes[at.route].steps)).sum(),
            certified: attempts[0].run == plan.certified,
        });
        Ok(Self {
            data: BASE64_STANDARD.encode(packed.finish()?),
            runs: reels.collect(),
            levels: level_pictures(plan)?,
            ends: played.first().map(|run| ends(plan, run)).transpose()?,
        })
    }
}

impl<'a> Data<'a> {
    /// Screens come from the recordings: the plan of a model with a parser holds none.
    fn attempt(&mut self, build: &Build<'a>, played: Played) -> Attempt<'a> {
        let Build { plan, replay, .. } = *build;
        let (route, recorded) = (&plan.routes[played.route], plan.attempt(played));
        let known = self.known.entry((route.opening, &recorded.first));
        let opening = *known.or_insert_with(|| {
            let seen = replay.openings.get(&route.opening);
            self.openings.push(Opening::new(recorded, seen));
            self.openings.len() - 1
        });
        let mut seen = replay.steps(route);
        let mut before = &recorded.first;
        let steps = recorded.steps.iter().map(|step| Step {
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
        Attempt { opening, steps: steps.collect() }
    }
}

impl Opening {
    fn new(attempt: &play::Attempt, seen: Option<&OpeningSeen>) -> Self {
        let mask = seen.and_then(|seen| seen.ignored.as_ref());
        Self {
            level: attempt.level + 1,
            screen: hex(attempt.first.pixels()),
            covered: seen.is_some(),
            // A number's last digit is the first pixel.
            ignored: mask.map(|digits| digits.chars().rev().collect()),
        }
    }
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
        Some((y * Frame::SIDE + first, hex(&new[first..=last])))
    };
    changed.filter_map(stretch).collect()
}

fn level_pictures(plan: &Plan) -> Result<BTreeMap<usize, String>> {
    let mut firsts = BTreeMap::new();
    for &played in plan.wins.iter().chain(&plan.played) {
        let attempt = plan.attempt(played);
        firsts.entry(attempt.level).or_insert(&attempt.first);
    }
    let picture = |(level, first)| Ok((level, image(first)?));
    firsts.into_iter().map(picture).collect()
}

fn ends(plan: &Plan, run: &[Played]) -> Result<(String, String)> {
    let [first, last] = [run[0], run[run.len() - 1]].map(|played| plan.attempt(played));
    let screen = last.steps.iter().rev().find_map(|at| at.screen.as_ref());
    Ok((image(&first.first)?, image(screen.unwrap_or(&last.first))?))
}
