//! Hunts for play on which a model and the real game disagree.
//!
//! Each level is one job, with a play and a seed of its own, so `--jobs` changes nothing but the time.
//! `level` plays what `planner` chooses: `walk` steps to where `novelty` is highest, `frontier` keeps what
//! it and `scout` passed by, and `edges` writes attempts at the end of a budget. `shrink` shortens what
//! was found, `tour` samples what agreed, and `keeping` writes both.

mod borders;
mod edges;
mod finding;
mod frontier;
mod keeping;
mod level;
mod memory;
mod moves;
mod novelty;
mod planner;
mod scout;
mod session;
mod shrink;
mod tour;
mod walk;

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use super::progress::{self, Bar};
use super::running::Running;
use super::runs::Firsts;
use crate::base::{Result, Stop, parallel};
use crate::game::{Game, Installed, Wins};
use crate::lean::{Budget, Lean};
use crate::model::Model;
use crate::play::{Attempt, Recording};
use finding::{Aim, Finding, Lacking};
pub use keeping::Keeper;
pub use level::Tally;
use level::{Hunt, Hunted};
use session::Session;

/// Below this, the interpreter is done before native code would be built.
const STEPS_WORTH_NATIVE: usize = 1500;
/// Further causes are mostly echoes of these.
const MOST_SURPRISES: usize = 12;

pub struct Probe<'a> {
    pub lean: &'a Lean,
    pub budget: &'a Arc<Budget>,
    pub model: &'a Model,
    pub firsts: &'a Firsts,
    /// Those of the model's recordings.
    pub known: &'a [Attempt],
    /// The levels to probe, from 0. An empty list stands for all.
    pub only: &'a [usize],
    pub installed: &'a Installed,
    pub deadline: Duration,
    pub steps: usize,
    pub counted: Counted,
    pub seed: u64,
    /// Whether to keep attempts that agree, and show what the known ones lack.
    pub keeps_lacking: bool,
    /// Whether to keep all play, for a comparison of readings.
    pub keeps_all: bool,
    /// The most steps of a sample of the play to keep, if any.
    pub tour: Option<usize>,
}

/// To branch, the real game must repeat steps, and how many depends on the game.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Counted {
    /// Those that no earlier attempt, recorded or tried, began with.
    Fresh,
    /// All, which is what takes the time.
    Played,
}

pub struct Probed {
    pub levels: Vec<Tally>,
    pub hits: Vec<(String, usize)>,
    /// Whole plays, each of which ends with what was found, on this level.
    found: Vec<(Aim, usize, Recording)>,
    /// Under `keeps_all`, each level's attempts.
    all: Vec<Recording>,
    tour: Option<Recording>,
    /// What ended a level's hunt early.
    pub stops: Vec<Stop>,
    pub warnings: Vec<String>,
}

impl Probed {
    pub fn has_surprise(&self) -> bool {
        self.found.iter().any(|(aim, ..)| aim.is_surprise())
    }
}

/// A running model and a real game, which belong to one thread.
struct Tools {
    running: Running,
    game: Game,
}

impl Probe<'_> {
    pub fn run(&self, game: Game) -> Result<Probed> {
        let (wins, levels) = (Wins::of(self.known), game.levels);
        self.only.iter().try_for_each(|&level| wins.require_way_to(level, levels))?;
        let mut running = self.start_model()?;
        if self.steps >= STEPS_WORTH_NATIVE && !running.is_native() {
            let _stage = progress::stage("Compiling the model to native code");
            running.wait_for_native()?;
        }
        let lacking = match self.keeps_lacking {
            true => Lacking::in_attempts(&mut running, self.known, &wins)?,
            false => Lacking::default(),
        };
        let shares = self.shares(&mut running, wins.frontier().min(levels.saturating_sub(1)))?;
        let mut tools = Some(Tools { running, game });
        let mut hunted = self.hunt_each(&mut tools, &wins, &lacking, &shares);

        let mut tools = tools.map_or_else(|| self.start_tools(), Ok)?;
        let rules = tools.running.rules().iter().cloned().enumerate();
        let hits = |rule| hunted.iter().flat_map(|level| level.hits.get(&rule)).sum();
        let tallies = hunted.iter().map(|level| level.tally);
        let mut probed = Probed {
            hits: rules.map(|(rule, name)| (name, hits(rule))).collect(),
            levels: tallies.filter(|tally| self.wants(tally.level - 1)).collect(),
            stops: hunted.iter_mut().flat_map(|level| level.stop.take()).collect(),
            warnings: hunted.iter_mut().flat_map(|level| level.warnings.drain(..)).collect(),
            found: Vec::new(),
            all: Vec::new(),
            tour: None,
        };
        if shares.len() < levels && self.only.is_empty() {
            probed.warnings.push(format!(
                "no recording wins level {}, so the levels after it were not reached",
                shares.len()
            ));
        }
        for level in hunted.iter_mut().filter(|level| !level.all.is_empty()) {
            probed.all.push(tools.game.recording(std::mem::take(&mut level.all)));
        }
        if let Some(steps) = self.tour.filter(|_| probed.stops.is_empty()) {
            let chosen = tour::share(&Vec::from_iter(hunted.iter().map(|it| &it.agreed)), steps);
            let attempts = tour::play(&mut tools.game, &wins, &chosen)?;
            probed.tour = (!attempts.is_empty()).then(|| tools.game.recording(attempts));
        }
        if self.tour.is_some() && probed.tour.is_none() {
            let cause = "the probe was cut short, or has no agreeing step for one";
            probed.warnings.push(format!("no tour was saved: {cause}"));
        }
        let findings = shortest_of_each(hunted.into_iter().flat_map(|level| level.findings));
        let _stage = (!findings.is_empty()).then(|| progress::stage("Shrinking what was found"));
        for finding in findings {
            let mut session = Session::new(&mut tools, &wins, finding.attempt.level);
            let attempts = shrink::to_play(&mut session, &finding).unwrap_or_else(|stop| {
                probed.warnings.push(format!("an attempt was not shrunk: {}", stop.message()));
                vec![finding.attempt.clone()]
            });
            probed.warnings.append(&mut session.warnings);
            self.budget.check_clock("gen-lean", "shrinking")?;
            probed.found.push((finding.aim, finding.attempt.level, tools.game.recording(attempts)));
        }
        probed.warnings.extend(tools.running.take_warnings());
        Ok(probed)
    }

    fn wants(&self, level: usize) -> bool {
        self.only.is_empty() || self.only.contains(&level)
    }

    /// The steps for each level up to `last`. One that the model or the user leaves out gets none.
    fn shares(&self, running: &mut Running, last: usize) -> Result<Vec<usize>> {
        let mut is_known = Vec::new();
        for level in 0..=last {
            is_known.push(match self.firsts.screens.get(&level) {
                _ if !self.wants(level) => false,
                Some(first) => running.open(level, first)?.is_some(),
                None => true,
            });
        }
        let (mut steps, mut levels) = (self.steps, is_known.iter().filter(|&&it| it).count());
        let share = |is_known: bool| {
            let share = if is_known { steps.div_ceil(levels) } else { 0 };
            (steps, levels) = (steps - share, levels - usize::from(is_known));
            share
        };
        Ok(is_known.into_iter().map(share).collect())
    }

    /// In order of level. This thread works too, with `own`.
    fn hunt_each(
        &self,
        own: &mut Option<Tools>,
        wins: &Wins,
        lacking: &Lacking,
        shares: &[usize],
    ) -> Vec<Hunted> {
        let (bar, taken) = (Bar::new("Probing", shares.iter().sum()), AtomicUsize::new(0));
        let work = |tools: &mut Option<Tools>| {
            let mut done = BTreeMap::new();
            // The last levels take longest, so they go first.
            while let Some(level) =
                shares.len().checked_sub(taken.fetch_add(1, Ordering::Relaxed) + 1)
            {
                if !self.wants(level) {
                    done.insert(level, Hunted::of_level(level));
                    continue;
                }
                let hunt = Hunt { probe: self, lacking, bar: &bar, level, steps: shares[level] };
                let hunted = match tools.take().map_or_else(|| self.start_tools(), Ok) {
                    Ok(ready) => hunt.run(Session::new(tools.insert(ready), wins, level)),
                    Err(stop) => Hunted { stop: Some(stop), ..Hunted::of_level(level) },
                };
                // The game may still be hanging.
                tools.take_if(|_| hunted.stop.is_some());
                done.insert(level, hunted);
            }
            done
        };
        let helpers = vec![(); self.budget.limits.jobs.min(shares.len()) - 1];
        let (mut done, others) =
            parallel::both(|| work(own), || parallel::map(&helpers, |()| Ok(work(&mut None))));
        done.extend(others.into_iter().flatten().flatten());
        done.into_values().collect()
    }

    fn start_model(&self) -> Result<Running> {
        Running::start_up(self.lean, self.model.clone(), self.firsts.clone(), self.deadline)
    }

    fn start_tools(&self) -> Result<Tools> {
        let game = Game::start(self.installed, self.budget, self.deadline)?;
        Ok(Tools { running: self.start_model()?, game })
    }
}

fn shortest_of_each(findings: impl Iterator<Item = Finding>) -> Vec<Finding> {
    let (mut all, mut kept) = (Vec::from_iter(findings), Vec::<Finding>::new());
    all.sort_by_key(|finding| finding.attempt.steps.len());
    for finding in all {
        let surprises = kept.iter().filter(|it| it.aim.is_surprise()).count();
        let has_room = !finding.aim.is_surprise() || surprises < MOST_SURPRISES;
        if has_room && kept.iter().all(|it| it.aim != finding.aim) {
            kept.push(finding);
        }
    }
    kept
}
