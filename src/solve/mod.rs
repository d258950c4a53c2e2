//! Finds the shortest win of a level, and has the kernel prove that none is shorter.
//!
//! `search` runs the author's model, or the game of their `help`, and lists states for a
//! `certificate`. `proof` has the auditor check it, and `sealing` adds it to a sealed file.

mod certificate;
mod help;
pub mod playback;
mod proof;
pub mod sealing;
mod search;

use std::num::NonZero;

use anyhow::Result;

use crate::audit::{Auditor, Settled};
use crate::model::Model;
use crate::plan::Plan;
use crate::prove::{self, Layers, Prover};
use crate::recording::Action;
use crate::replay::Replay;
use crate::report::{Report, Solution, Unsolved};
use crate::stop::Stop;
use crate::toolchain::{Lean, Module};
use crate::{parallel, progress};
use search::Found;

/// The moves that a certificate may have, unless `--effort` says otherwise.
pub const USUAL_EFFORT: NonZero<u32> = NonZero::new(200_000).unwrap();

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
    model: &'a Model,
    plan: &'a Plan,
    /// The levels whose recorded win the model replays.
    won: Vec<usize>,
    effort: u32,
    library: help::Library,
    layers: Layers,
    certifier: Module,
    searcher: Module,
    /// Of a model with its own screen parser.
    readings: Option<Module>,
    auditor: Auditor,
    data: Module,
    help: Module,
}

/// How far the solver got with a level.
pub struct Outcome<'a> {
    pub level: &'a Level,
    found: Found,
    pub settled: Option<Settled>,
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
    pub fn new(
        lean: &'a Lean,
        model: &'a Model,
        plan: &'a Plan,
        replay: &Replay,
        effort: u32,
    ) -> Result<Self> {
        let wins = replay.wins(plan).into_iter();
        let won = wins.map(|win| plan.attempt(plan.wins[win]).level).collect();
        let prover = Prover::new(lean, model, plan)?;
        let layers = prover.layers(&prover.contract()?)?;
        let _stage = progress::stage("Compiling the solver");
        let library = help::Library::new(model)?;
        let certifier = prove::ours(lean, "Certifier", &library.certifier, &[&layers.library])?;
        let searcher = || prove::ours(lean, "Searcher", &library.searcher, &[&certifier]);
        let (help, (searcher, tools)) = parallel::both(
            || help::compile(lean, model, &[&layers.rules, &certifier]),
            || (searcher(), prover.tools(&layers.contract)),
        );
        let (help, (auditor, data)) = (help?, tools?);
        Ok(Self {
            searcher: searcher?,
            readings: prover.readings(&layers)?.map(|(_, module)| module),
            help,
            auditor,
            data,
            plan,
            lean,
            model,
            won,
            effort,
            library,
            layers,
            certifier,
        })
    }

    fn is_aided(&self) -> bool {
        !self.model.help.is_empty()
    }

    /// Searches and proves the levels side by side, so that a hard one holds up no other.
    pub fn solve<'l>(&self, levels: &[&'l Level]) -> Result<Vec<Outcome<'l>>> {
        parallel::map(levels, |level| self.settle(self.find(level)?))
    }

    fn find<'l>(&self, level: &'l Level) -> Result<Outcome<'l>> {
        let mut outcome = Outcome {
            level,
            found: Found::default(),
            settled: None,
            stopped: false,
        };
        // A limit may be reached before this level's search has its turn.
        if self.won.contains(&level.number) {
            outcome.found.win.clone_from(&level.recorded);
        }
        let searched = self.search(level, &mut outcome.found);
        outcome.survive(searched)?;
        Ok(outcome)
    }

    fn settle<'l>(&self, mut outcome: Outcome<'l>) -> Result<Outcome<'l>> {
        if let Some(certificate) = &outcome.found.certificate {
            let proved = self.prove(outcome.level, certificate, outcome.win());
            outcome.settled = outcome.survive(proved)?;
        }
        Ok(outcome)
    }
}

impl Outcome<'_> {
    /// Keeps the win, and lets other levels go on, where this one could not be checked.
    fn survive<T>(&mut self, result: Result<T>) -> Result<Option<T>> {
        let error = match result {
            Ok(value) => return Ok(Some(value)),
            Err(error) => error,
        };
        let Some(Stop::Unchecked(why)) = error.downcast_ref() else {
            return Err(error);
        };
        self.found.obstacle = Some(why.clone());
        self.found.certificate = None;
        self.stopped = true;
        Ok(None)
    }

    /// The best win, which is the audited one where there is a proof.
    pub fn win(&self) -> Option<&[Action]> {
        match &self.settled {
            Some(settled) => settled.shortest.as_deref(),
            None => self.found.win.as_deref(),
        }
    }

    pub fn report(&self, report: &mut Report) {
        let (level, proved) = (self.level.number + 1, self.settled.is_some());
        let mut reason = self.found.obstacle.clone();
        let is_recorded = self.win().is_some() && self.win() == self.level.recorded.as_deref();
        if let Some(reason) = reason.as_mut().filter(|_| is_recorded) {
            *reason += "\nThese are the recorded actions: nothing shorter was found.";
        }
        let solutions = report.solutions.get_or_insert_default();
        match self.win() {
            Some(actions) => solutions.push(Solution {
                level,
                actions: actions.iter().map(Action::to_string).collect(),
                shortest: proved,
                recorded: self.level.recorded.as_ref().map(Vec::len),
                reason,
            }),
            None => report.unsolved.push(Unsolved {
                level,
                unsolvable: proved,
                reason,
            }),
        }
    }
}
