//! The boards and worlds that the checks write down, so that the kernel need not compute them again
//! in each theorem.

use std::collections::BTreeMap;

use askama::Template;

use super::Words;
use super::term::Terms;
use crate::author::replay::Replay;
use crate::base::Result;
use crate::format::v1::Plan;
use crate::format::v1::reference::OPTIONS;
use crate::lean::{Kernel, Lean, Module, Unit};
use crate::model::{self, Model};

/// Lean takes longer to read a board of more items than most levels take to compute.
const MOST_BOARD_ITEMS: usize = 300;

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

impl Checkpoints {
    /// Untested: they nearly always do, so a proof tries them before it asks `choose`.
    pub fn printed(model: &Model, replay: &Replay) -> Self {
        let terms = &Terms::new(model);
        let worlds = replay.parts.iter().flat_map(|(id, seen)| {
            let cuts = seen.cuts.iter().map(move |(at, world)| (format!("within{id}_{at}"), world));
            cuts.chain(seen.checkpoint.iter().map(move |world| (format!("after{id}"), world)))
        });
        let worlds: Option<_> = worlds.map(|(name, it)| Some((name, terms.of(it)?))).collect();
        let openings = replay.openings.iter().filter_map(|(&id, seen)| {
            let is_short = seen.board.matches(',').count() < MOST_BOARD_ITEMS && worlds.is_some();
            is_short.then(|| Some((id, (terms.of(&seen.board)?, terms.of(&seen.start)?))))?
        });
        Self { openings: openings.collect(), worlds }
    }

    /// As many of the printed terms as Lean accepts. `compiled` holds the model and any readings,
    /// and `library` is below them.
    pub fn choose(
        lean: &Lean,
        model: &Model,
        (plan, replay): (&Plan, &Replay),
        library: &Module,
        compiled: &[&Module],
    ) -> Result<Self> {
        let name = &format!("_root_.{}", model.model_name());
        let compiles = |text: &str, imports: &[&Module]| -> Result<bool> {
            let (name, what, kernel) = ("Checkpoints", "the checkpoints", Kernel::Now);
            Ok(lean.compile(&Unit { name, what, imports, head: OPTIONS, text, kernel })?.is_ok())
        };
        // Only text in one module with the model can use its private constructors.
        let fits = |text: &str| -> Result<bool> {
            let runnable = model.sources.iter().filter(|it| it.layer != model::Layer::Proofs);
            Ok(text.trim().is_empty()
                || compiles(text, compiled)?
                || model.mentions("private")
                    && compiles(&(model::join(runnable).text + text), &[library])?)
        };
        let all = Self::printed(model, replay);
        let openings = all.openings.keys().copied().collect();
        let trial = Trial { kind: Words::of(plan.kind), model: name, plan, openings }.render()?;
        // A `Repr` may leave a part of a board out, and the kernel may get stuck on that part, or run
        // out of memory.
        if !all.openings.is_empty()
            && fits(&(all.definitions(plan, name)? + &trial)).unwrap_or(false)
        {
            return Ok(all);
        }
        let worlds = Self { openings: BTreeMap::new(), ..all };
        let can_write = fits(&worlds.definitions(plan, name)?)?;
        Ok(if can_write { worlds } else { Self { worlds: None, ..worlds } })
    }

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
