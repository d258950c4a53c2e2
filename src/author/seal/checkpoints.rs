//! The boards and worlds that the checks write down, so that the kernel need not compute them again
//! in each theorem.

use std::collections::BTreeMap;

use askama::Template;

use super::Words;
use super::term::Terms;
use crate::author::replay::Replay;
use crate::base::{Result, Stop};
use crate::format::v1::Plan;
use crate::format::v1::reference::OPTIONS;
use crate::lean::{Kernel, Lean, Module, Unit};
use crate::model::{self, Model};

/// Lean takes longer to read a board of more items than most levels take to compute.
const MOST_BOARD_ITEMS: usize = 300;

/// How Lean ends at bounds that are its own, and so the same wherever it runs.
const BOUNDS: [&str; 2] = ["it reached `maxHeartbeats`", "some recursion goes too deep"];

#[derive(Clone, PartialEq)]
pub struct Checkpoints {
    /// Terms for the board and the start of each opening that has them.
    pub(super) openings: BTreeMap<usize, (String, String)>,
    /// The name and the term of the world after each part that has one, and at each cut. Without
    /// them the kernel finds each by playing the attempt from its start. That suits any `World`,
    /// and costs the square of an attempt's length.
    pub(super) worlds: Option<Vec<(String, String)>>,
}

#[derive(Template)]
#[template(path = "game/checkpoints.lean", escape = "none")]
struct Text<'a> {
    model: &'a str,
    /// Each name, with its type and its term.
    terms: Vec<(String, &'a str, &'a str)>,
}

#[derive(Template)]
#[template(path = "game/trial.lean", escape = "none")]
struct Trial<'a> {
    kind: Words,
    model: &'a str,
    plan: &'a Plan,
    openings: Vec<usize>,
}

/// Chooses the checkpoints. No choice depends on a cache, a limit or the machine, since each is sealed.
pub struct Chooser<'a> {
    pub lean: &'a Lean,
    pub model: &'a Model,
    pub plan: &'a Plan,
    pub replay: &'a Replay,
    /// The model and any readings, and the library below them.
    pub compiled: Vec<Module>,
    pub library: Module,
}

impl Chooser<'_> {
    /// With worlds that are untested. They nearly always do, so a proof can try them first.
    pub fn hopeful(&self) -> Result<Checkpoints> {
        let terms = &Terms::new(self.model);
        let worlds = self.replay.parts.iter().flat_map(|(id, seen)| {
            let cuts = seen.cuts.iter().map(move |(at, world)| (format!("within{id}_{at}"), world));
            cuts.chain(seen.checkpoint.iter().map(move |world| (format!("after{id}"), world)))
        });
        let worlds = worlds.map(|(name, it)| Some((name, terms.of(it)?))).collect();
        let openings = self.replay.openings.iter().filter_map(|(&id, seen)| {
            let is_short = seen.board.matches(',').count() < MOST_BOARD_ITEMS;
            is_short.then(|| Some((id, (terms.of(&seen.board)?, terms.of(&seen.start)?))))?
        });
        let boards = Checkpoints { openings: openings.collect(), worlds: None };
        // A `Repr` may leave out a part of a board. A part that no step reads may be too much for the kernel.
        let (plan, model) = (self.plan, &self.model_name());
        let openings = boards.openings.keys().copied().collect();
        let trial = Trial { kind: Words::of(plan.kind), model, plan, openings }.render()?;
        let hold = boards.openings.is_empty()
            || self.fits(&(boards.definitions(plan, model)? + &trial))?;
        Ok(Checkpoints { openings: if hold { boards.openings } else { BTreeMap::new() }, worlds })
    }

    /// Without the worlds, unless Lean accepts them.
    pub fn certain(&self, hopeful: Checkpoints) -> Result<Checkpoints> {
        let worlds = Checkpoints { openings: BTreeMap::new(), worlds: hopeful.worlds.clone() };
        let text = worlds.definitions(self.plan, &self.model_name())?;
        let can_write = text.trim().is_empty() || self.fits(&text)?;
        Ok(if can_write { hopeful } else { Checkpoints { worlds: None, ..hopeful } })
    }

    /// What `judge` gives for the certain checkpoints, which seldom have to be found.
    pub fn judged<T>(
        &self,
        hopeful: &Checkpoints,
        judge: impl Fn(&Checkpoints) -> Result<T>,
    ) -> Result<T> {
        judge(hopeful).or_else(|stop| match self.certain(hopeful.clone()) {
            Ok(certain) if certain != *hopeful => judge(&certain),
            _ => Err(stop),
        })
    }

    fn model_name(&self) -> String {
        format!("_root_.{}", self.model.model_name())
    }

    fn fits(&self, text: &str) -> Result<bool> {
        let compiles = |text: &str, imports: &[&Module]| {
            let (name, what, kernel) = ("Checkpoints", "the boards and checkpoints", Kernel::Now);
            match self.lean.compile(&Unit { name, what, imports, head: OPTIONS, text, kernel }) {
                Err(Stop::Unchecked(cause)) if BOUNDS.iter().any(|it| cause.contains(it)) => {
                    Ok(false)
                }
                other => other.map(|compiled| compiled.is_ok()),
            }
        };
        // Only text in one module with the model can use its private constructors.
        let runnable = self.model.sources.iter().filter(|it| it.layer != model::Layer::Proofs);
        let key = self.compiled.iter().map(Module::key).chain([text]).map(str::as_bytes);
        self.lean.cache().json(&Vec::from_iter(key), || {
            Ok(compiles(text, &Vec::from_iter(&self.compiled))?
                || self.model.mentions("private")
                    && compiles(&(model::join(runnable).text + text), &[&self.library])?)
        })
    }
}

impl Checkpoints {
    pub(super) fn definitions(&self, plan: &Plan, model: &str) -> Result<String> {
        let openings = self.openings.iter().flat_map(|(&id, (board, start))| {
            let label = &plan.openings[id].label;
            [
                (format!("board{label}"), "Board", &**board),
                (format!("start{label}"), "World", start),
            ]
        });
        let worlds = self.worlds.iter().flatten().map(|(name, it)| (name.clone(), "World", &**it));
        Ok(Text { model, terms: openings.chain(worlds).collect() }.render()?)
    }
}
