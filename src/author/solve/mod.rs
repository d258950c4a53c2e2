//! Finds the shortest win of a level, and has the kernel prove that none is shorter, or else
//! that none is shorter than some bound.
//!
//! `plans` has the planner find a win. From that, `search` runs the author's model, or the game of
//! their `help`, and lists states for a `certificate`. `proof` has the judge check it, and
//! `sealing` adds it to a sealed file. `drawing` has the model draw the win, for the page.

mod certificate;
mod codes;
pub mod drawing;
mod help;
mod plans;
pub mod playback;
mod proof;
pub mod sealing;
mod search;
mod table;
mod terms;

use std::num::NonZero;

use super::prove::{Prover, Replayed, Runnable, explain, parsed};
use super::seal::{self, Inputs, Library};
use super::{plan, progress};
use crate::base::{Result, Stop, parallel};
use crate::format::v1::reference::OPTIONS;
use crate::format::v1::{self, Plan, Sealed};
use crate::lean::{Lean, Module, Trusted};
use crate::model::Model;
use crate::play::Action;
use crate::verify::Proved;
use crate::verify::modules::{self, Subject};
pub use plans::{Allowances, Plans};
use search::Found;

/// The moves that a certificate may have.
#[derive(Clone, Copy)]
pub struct Effort {
    /// Of one that settles a level.
    proof: u32,
    /// Of one that gives a lower bound.
    bound: u32,
}

impl Effort {
    /// A bound can use up any effort, on every open level, and each further action costs a multiple.
    const USUAL: Self = Self { proof: 200_000, bound: 10_000 };

    pub fn of(flag: Option<NonZero<u32>>) -> Self {
        flag.map_or(Self::USUAL, |moves| Self { proof: moves.get(), bound: moves.get() })
    }

    /// A limit fails a whole archive, so its bounds stay cheap. Without help they are weak, and
    /// can be very slow.
    fn for_a_seal(flag: Option<NonZero<u32>>, model: &Model) -> Self {
        let (proof, is_wanted) = (Self::of(flag).proof, model.help_definition().is_some());
        let bound = if is_wanted || flag.is_some() { proof.min(Self::USUAL.bound) } else { 0 };
        Self { proof, bound }
    }
}

/// A level whose first screen is recorded.
pub struct Level {
    /// From 0.
    pub number: usize,
    /// As a Lean numeral.
    first: String,
    /// The certified win.
    pub recorded: Option<Vec<Action>>,
}

/// A model and its help, compiled.
pub struct Solver<'a> {
    lean: &'a Lean,
    /// Without the proofs that the help does not need.
    model: Model,
    /// That model and the recordings, with no checks.
    sealed: Sealed,
    /// The levels whose recorded win the model replays.
    won: Vec<usize>,
    effort: Effort,
    searcher: Trusted,
    /// Of a model with its own screen parser.
    readings: Option<Module>,
    help: Module,
    /// Defines the help under the name that certificates use.
    alias: String,
}

/// How far the solver got with a level.
pub struct Outcome<'a> {
    pub level: &'a Level,
    /// What the planner made of it, if that ran.
    pub plan: Option<plan::Plan>,
    found: Found,
    /// That its win is the shortest, or that it has none.
    pub proved: Option<Proved>,
    /// That it has no win below a bound.
    pub bounded: Option<Proved>,
    /// Whether a limit or the kernel cut the work short.
    pub stopped: bool,
}

/// In order.
pub fn levels(plan: &Plan) -> Vec<Level> {
    let plain = (plan.openings.iter()).filter(|opening| opening.label == opening.level.to_string());
    let mut levels = Vec::from_iter(plain.map(|opening| {
        let mut wins = plan.wins.iter().map(|&win| plan.attempt(win));
        let win = wins.find(|win| win.level == opening.level);
        Level {
            number: opening.level,
            first: plan.first(opening),
            recorded: win.map(|win| win.steps.iter().map(|step| step.action).collect()),
        }
    }));
    levels.sort_by_key(|level| level.number);
    levels
}

impl<'a> Solver<'a> {
    pub fn new(prover: &Prover<'a>, replayed: &Replayed, effort: Effort) -> Result<Self> {
        let (lean, runs, model) = (prover.lean, prover.runs, prover.model.for_solving());
        let _stage = progress::stage("Compiling the solver");
        let (plan, library) = (&runs.plan, help::Library::new(&model, &model)?);
        let sealed_library = Library::new(&model)?.imported + &library.certifier;
        let inputs = Inputs::new(&model, runs, lean.budget())?;
        let files = seal::files(lean, &inputs, &model, plan, &sealed_library, "")?;
        let sealed = v1::open(&files, lean.budget())?;

        let (contract, sections) = (modules::contract(lean, plan.kind)?, &sealed.sections);
        let theirs = || -> Result<_> {
            let runnable = Subject::compile(lean, &contract, &sections.library, &sections.model)
                .and_then(|subject| Runnable::of(lean, &subject))
                .map_err(|fault| explain::fault(&model, sections, fault))?;
            let place = |at| runs.first_reading_at(at);
            let readings = parsed::readings(lean, &model, &runs.plan, &runnable, &place)?;
            Ok((help::compile(lean, &model, runnable.top())?, readings.map(|(_, module)| module)))
        };
        let searcher = || {
            let below = modules::our_library(lean, &contract, &sealed_library)?;
            lean.ours(
                "Searcher",
                "gen-lean's library",
                &[&below],
                &[OPTIONS, &library.searcher].concat(),
            )
        };
        let (theirs, searcher) = parallel::both(theirs, searcher);
        let ((help, alias), readings) = theirs?;
        let wins = replayed.replay.wins(plan).into_iter();
        Ok(Self {
            won: wins.map(|win| plan.attempt(plan.wins[win]).level).collect(),
            searcher: searcher?,
            lean,
            model,
            sealed,
            effort,
            readings,
            help,
            alias,
        })
    }

    pub fn is_aided(&self) -> bool {
        !self.model.help.is_empty()
    }

    pub fn solve<'l>(
        &self,
        levels: &[&'l Level],
        plans: &mut Plans,
        allowances: Allowances,
    ) -> Result<Vec<Outcome<'l>>> {
        let mut outcomes =
            self.search_all(levels, plans, allowances, |outcome| self.settle(outcome))?;
        // Bounds come last, so that they take no time from a level that can be settled.
        self.bound_all(&mut outcomes)?;
        Ok(outcomes)
    }

    /// Searches and `finish`es the levels side by side, so that a hard one holds up no other.
    fn search_all<'l>(
        &self,
        levels: &[&'l Level],
        plans: &mut Plans,
        allowances: Allowances,
        finish: impl Fn(Outcome<'l>) -> Result<Outcome<'l>> + Sync,
    ) -> Result<Vec<Outcome<'l>>> {
        let planned = levels.iter().map(|&level| Ok((level, plans.of(level, allowances.first)?)));
        let planned = planned.collect::<Result<Vec<_>>>()?;
        let mut outcomes =
            parallel::map(&planned, |(level, plan)| finish(self.find(level, plan.clone())?))?;
        for outcome in outcomes.iter_mut().filter(|outcome| outcome.wants_a_better_plan()) {
            if let Some(plan) = plans.of(outcome.level, allowances.second)? {
                let least = outcome.found.least;
                match plan.actions.as_ref().is_some_and(|win| win.len() <= least) {
                    true => *outcome = finish(self.find(outcome.level, Some(plan))?)?,
                    false => outcome.take(Some(plan)),
                }
            }
        }
        Ok(outcomes)
    }

    fn find<'l>(&self, level: &'l Level, plan: Option<plan::Plan>) -> Result<Outcome<'l>> {
        let found = Found::default();
        let mut outcome =
            Outcome { level, plan: None, found, proved: None, bounded: None, stopped: false };
        // A limit may be reached before this level's search has its turn.
        if self.won.contains(&level.number) {
            outcome.found.win.clone_from(&level.recorded);
        }
        outcome.take(plan);
        let is_final = outcome.plan.as_ref().is_some_and(plan::Plan::is_final);
        let searched = self.search(level, is_final, &mut outcome.found);
        // Once the search has said why the level stays open, it only lists states for a bound.
        match outcome.obstacle() {
            Some(_) => outcome.take_bound(searched.map(|()| None))?,
            None => outcome.survive(searched)?.unwrap_or_default(),
        }
        Ok(outcome)
    }

    fn settle<'l>(&self, mut outcome: Outcome<'l>) -> Result<Outcome<'l>> {
        if let (Some(certificate), None) = (&outcome.found.certificate, outcome.obstacle()) {
            let proved = self.prove(outcome.level, certificate, outcome.win());
            outcome.proved = outcome.survive(proved)?;
        }
        Ok(outcome)
    }

    /// Has the judge check the lower bound of each level that stays open.
    fn bound_all(&self, outcomes: &mut [Outcome]) -> Result<()> {
        let bounds = parallel::map(outcomes, |outcome| {
            let certificate = outcome.obstacle().and(outcome.found.certificate.as_ref());
            Ok(certificate.map(|it| self.prove(outcome.level, it, None)).transpose())
        })?;
        outcomes.iter_mut().zip(bounds).try_for_each(|(outcome, bound)| outcome.take_bound(bound))
    }
}

impl Outcome<'_> {
    fn take(&mut self, plan: Option<plan::Plan>) {
        let wins = self
            .found
            .win
            .take()
            .into_iter()
            .chain(plan.iter().flat_map(|plan| plan.actions.clone()));
        self.found.win = wins.min_by_key(Vec::len);
        self.plan = plan;
    }

    fn wants_a_better_plan(&self) -> bool {
        let is_open = self.obstacle().is_some() && !self.stopped;
        let may_be_beaten = self.win().is_none_or(|win| win.len() > self.found.least);
        is_open && may_be_beaten && !self.plan.as_ref().is_some_and(plan::Plan::is_final)
    }

    /// Keeps the win, and lets other levels go on, where this one could not be checked.
    fn survive<T>(&mut self, result: Result<T>) -> Result<Option<T>> {
        let why = match result {
            Err(Stop::Unchecked(why)) => why,
            other => return other.map(Some),
        };
        self.found.obstacle = Some(why);
        self.found.certificate = None;
        self.stopped = true;
        Ok(None)
    }

    /// A bound that could not be checked leaves the level as it was.
    fn take_bound(&mut self, bound: Result<Option<Proved>>) -> Result<()> {
        match bound {
            Err(Stop::Unchecked(why)) => {
                self.found.blocked(format!("No lower bound is proved: {why}"));
                self.found.certificate = None;
            }
            other => self.bounded = other?,
        }
        Ok(())
    }

    /// A number of actions that each win has, if the judge has accepted that.
    pub fn at_least(&self) -> Option<usize> {
        self.bounded.as_ref()?.claims().at_least
    }

    /// The best win, which is the audited one where there is a proof.
    pub fn win(&self) -> Option<&[Action]> {
        match &self.proved {
            Some(proved) => proved.claims().shortest.first().map(|(_, win)| &win[..]),
            None => self.found.win.as_deref(),
        }
    }

    /// Why the level is not settled.
    pub fn obstacle(&self) -> Option<&str> {
        self.found.obstacle.as_deref()
    }
}
