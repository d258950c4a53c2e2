//! The hunt on one level: it plays what the planner chooses, counts, and keeps what it finds.

use std::collections::{BTreeMap, VecDeque};

use serde::Serialize;

use super::finding::{Aim, Finding, Lacking};
use super::planner::{Allowance, Planner};
use super::session::{Compared, Session};
use super::tour::Candidates;
use super::{Counted, Probe};
use crate::author::progress::Bar;
use crate::author::real::Trodden;
use crate::author::running::Outcome;
use crate::base::{Result, Stop};
use crate::play::{self, Action, Attempt};

/// A model that fails this often on a level, and in a third of its attempts, has shown what is wrong with it there.
const MOST_FAILURES: usize = 8;
const KEPT_HISTORY: usize = 32;
/// A level is given up once the game has played so many times its share of fresh steps.
const MOST_EFFORT: usize = 20;
/// After a win, the game must be played up to the level again. So many wins are allowed whatever that costs.
const FREE_WINS: usize = 4;

pub struct Hunt<'a> {
    pub probe: &'a Probe<'a>,
    pub lacking: &'a Lacking,
    pub bar: &'a Bar,
    pub level: usize,
    pub steps: usize,
}

#[derive(Clone, Copy, Default, Serialize)]
pub struct Tally {
    /// From 1.
    pub level: usize,
    /// The fresh ones.
    pub steps: usize,
    pub uncovered: usize,
    #[serde(skip)]
    pub ignored: u64,
    pub attempts: usize,
    pub won: usize,
    pub lost: usize,
}

#[derive(Default)]
pub struct Hunted {
    pub tally: Tally,
    /// The steps that count towards the level's share.
    pub done: usize,
    pub hits: BTreeMap<usize, usize>,
    pub findings: Vec<Finding>,
    pub all: Vec<Attempt>,
    pub agreed: Candidates,
    pub stop: Option<Stop>,
    pub warnings: Vec<String>,
}

impl Hunt<'_> {
    pub fn run(&self, mut session: Session) -> Hunted {
        let mut hunted = Hunted::of_level(self.level);
        hunted.stop = self.play(&mut session, &mut hunted).err();
        hunted.warnings.append(&mut session.warnings);
        self.bar.add(self.steps - hunted.done);
        hunted
    }

    fn play(&self, session: &mut Session, hunted: &mut Hunted) -> Result<()> {
        let (number, began) = (self.level + 1, session.game.steps);
        let known = Vec::from_iter(self.probe.known.iter().filter(|it| it.level == self.level));
        let mut planner =
            Planner::new(self.probe.seed, self.level, session.wins, &known, self.steps);
        let (mut trodden, mut history) = (Trodden::of(known), VecDeque::new());
        let (mut failures, mut travelled) = (0, 0);
        loop {
            let before = session.game.steps;
            if !session.rewind()? {
                let cause = "the recorded wins do not lead there in the real game";
                hunted.warnings.push(format!("level {number} was not reached: {cause}"));
                return Ok(());
            }
            travelled += session.game.steps - before;
            let Some(opening) = session.opening()? else {
                hunted.warnings.push(format!("the model does not know level {number}"));
                return Ok(());
            };
            let allowance = Allowance {
                trodden: &trodden,
                steps: self.steps - hunted.done,
                may_win: hunted.tally.won < FREE_WINS || 4 * travelled < session.game.steps - began,
            };
            let planned =
                planner.next(session.running, &opening, &session.game.offered, allowance)?;
            let compared = session.compare(&opening, planned)?;
            hunted.count(&compared, opening.ignored_pixels, &mut trodden);
            let played = session.game.steps - began + hunted.tally.attempts;
            let done = match self.probe.counted {
                Counted::Fresh => hunted.tally.steps,
                Counted::Played => played.min(self.steps),
            };
            self.bar.add(done - std::mem::replace(&mut hunted.done, done));

            let surprise = compared.surprise.clone().map(|(_, surprise)| Aim::Surprise(surprise));
            for aim in surprise.iter().chain(&self.lacking.0) {
                hunted.keep(aim, &compared, &history);
            }
            if self.probe.tour.is_some() {
                hunted.agreed.add(&compared);
            }
            history.push_back(compared.real.actions());
            history.drain(..history.len().saturating_sub(KEPT_HISTORY));
            failures += usize::from(surprise.is_some());
            hunted.all.extend(self.probe.keeps_all.then_some(compared.real));

            if done >= self.steps || failures >= MOST_FAILURES.max(hunted.tally.attempts / 3) {
                return Ok(());
            } else if played - travelled > MOST_EFFORT * (self.steps + 100) {
                hunted
                    .warnings
                    .push(format!("the model leaves little new to try on level {number}"));
                return Ok(());
            }
        }
    }
}

impl Hunted {
    pub fn of_level(level: usize) -> Self {
        Self { tally: Tally { level: level + 1, ..Tally::default() }, ..Self::default() }
    }

    fn count(&mut self, compared: &Compared, ignored: u64, trodden: &mut Trodden) {
        let length = compared.surprise.as_ref().map_or(compared.ours.len(), |(length, _)| *length);
        let actions = &compared.real.actions()[..length];
        let fresh = &compared.ours[trodden.length_along(actions)..length];
        trodden.add(actions);
        for step in fresh {
            match step.outcome() {
                Outcome::Unknown => self.tally.uncovered += 1,
                _ => self.tally.ignored += ignored,
            }
            step.fired.iter().for_each(|&rule| *self.hits.entry(rule).or_default() += 1);
        }
        self.tally.steps += fresh.len();
        self.tally.attempts += 1;
        self.tally.won += usize::from(compared.real.outcome() == play::Outcome::Won);
        self.tally.lost += usize::from(compared.real.outcome() == play::Outcome::Lost);
    }

    /// Keeps the shortest attempt for each aim.
    fn keep(&mut self, aim: &Aim, compared: &Compared, history: &VecDeque<Vec<Action>>) {
        let Some(length) = aim.reached_in(compared) else { return };
        self.findings.retain(|old| old.aim != *aim || old.attempt.steps.len() <= length);
        if self.findings.iter().all(|old| old.aim != *aim) {
            let mut attempt = compared.real.clone();
            attempt.steps.truncate(length);
            self.findings.push(Finding {
                aim: aim.clone(),
                attempt,
                history: history.clone().into(),
            });
        }
    }
}
