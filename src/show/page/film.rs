//! The recorded play and the shortest wins for the replay, in the form that `templates/page/film.js` describes.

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
use crate::author::solve::drawing::Drawn;
use crate::format::v1::{Plan, Played};
use crate::play::pixels::hex;
use crate::play::{self, Action, Frame, Outcome};
use crate::show::names::ShortNames;
use crate::show::picture::PALETTE;

/// The name by which links know the run of the shortest wins.
pub const SHORTEST: &str = "shortest";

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
    /// Whether the kernel has accepted its wins.
    pub certified: bool,
}

#[derive(Default, Serialize)]
struct Data<'a> {
    palette: [[u8; 3]; 16],
    levels: usize,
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
    predicted: bool,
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
    label: String,
    recorded: bool,
    attempts: Vec<Attempt<'a>>,
}

impl Film {
    pub fn new(build: &Build) -> Result<Self> {
        let plan = build.plan;
        let mut played: Vec<&[Played]> = plan.played.chunk_by(|a, b| a.run == b.run).collect();
        played.sort_by_key(|attempts| attempts[0].run != plan.certified);
        let short = ShortNames::new(plan.runs.iter().map(|run| &run.name))?;

        let mut data = Data { palette: PALETTE, levels: plan.levels, ..Data::default() };
        for &run in &played {
            let attempts = run.iter().map(|&at| data.attempt(build, at)).collect();
            let name = &plan.runs[run[0].run].name;
            data.runs.push(Run { name, label: short.apply(name), recorded: true, attempts });
        }
        data.add_shortest(build);
        let mut packed = GzEncoder::new(Vec::new(), Compression::default());
        packed.write_all(&serde_json::to_vec(&data)?)?;

        let is_certified = build.proved.is_some() && !build.score.0.is_empty();
        let reels = data.runs.iter().enumerate().map(|(place, run)| Reel {
            name: run.label.clone(),
            steps: run.attempts.iter().map(|attempt| attempt.steps.len()).sum(),
            certified: is_certified && place == 0,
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
        let steps = recorded.steps.iter().map(|step| {
            let fired = seen.next().map(|seen| &seen.fired[..]);
            Step::new(step.action, step.outcome, fired, &mut before, step.screen.as_ref())
        });
        Attempt { opening, predicted: false, steps: steps.collect() }
    }

    /// A run of the wins that are proved shortest. One that is the certified win keeps its screens.
    fn add_shortest(&mut self, build: &Build<'a>) {
        let mut attempts = Vec::new();
        for &played in &build.plan.wins {
            let certified = build.plan.attempt(played);
            if build.score.of(certified.level + 1).is_some_and(|win| win.shortest) {
                let mut attempt = self.attempt(build, played);
                if let Some(drawn) = build.drawn.get(&certified.level) {
                    (attempt.steps, attempt.predicted) = (predicted(&certified.first, drawn), true);
                }
                attempts.push(attempt);
            }
        }
        if !attempts.is_empty() {
            let label = "Shortest wins".to_owned();
            self.runs.push(Run { name: SHORTEST, label, recorded: false, attempts });
        }
    }
}

impl<'a> Step<'a> {
    /// `before` is the last screen that is known, and moves on to `after`.
    fn new(
        action: Action,
        outcome: Outcome,
        fired: Option<&'a [usize]>,
        before: &mut &'a Frame,
        after: Option<&'a Frame>,
    ) -> Self {
        Self {
            action: action.number(),
            click: match action {
                Action::Click { x, y } => Some((x, y)),
                _ => None,
            },
            outcome: match outcome {
                Outcome::GoesOn => "goes on",
                Outcome::Won => "won",
                Outcome::Lost => "lost",
            },
            fired,
            changes: after.map(|after| changes(std::mem::replace(before, after), after)),
        }
    }
}

fn predicted<'a>(mut before: &'a Frame, win: &'a [Drawn]) -> Vec<Step<'a>> {
    let steps = win.iter().zip(1..).map(|(step, taken)| {
        let outcome = if taken == win.len() { Outcome::Won } else { Outcome::GoesOn };
        Step::new(step.action, outcome, Some(&step.fired), &mut before, step.screen.as_ref())
    });
    steps.collect()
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
