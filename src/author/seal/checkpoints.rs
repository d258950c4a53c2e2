//! The worlds at which one part of an attempt ends and the next begins.

use std::collections::BTreeMap;

use askama::Template;

use super::term::Terms;
use crate::author::replay::Replay;
use crate::base::Result;
use crate::format::v1::reference::OPTIONS;
use crate::lean::{Kernel, Lean, Module, Unit};
use crate::model::{self, Model};

#[derive(PartialEq)]
pub enum Checkpoints {
    /// A term for the world after each part that has one.
    Printed(BTreeMap<usize, String>),
    /// The kernel finds each by playing the attempt from its start. That suits any `World`, and costs
    /// the square of an attempt's length.
    Computed,
}

#[derive(Template)]
#[template(path = "game/checkpoints.lean", escape = "none")]
struct Text<'a> {
    model: &'a str,
    terms: &'a BTreeMap<usize, String>,
}

impl Checkpoints {
    /// Untested: they nearly always do, so a proof tries them before it asks `choose`.
    pub fn printed(model: &Model, replay: &Replay) -> Self {
        let printed =
            (replay.parts.iter()).filter_map(|(&id, seen)| Some((id, seen.checkpoint.as_ref()?)));
        let terms = Terms::new(model);
        let terms = printed.map(|(id, world)| Some((id, terms.of(world)?)));
        terms.collect::<Option<_>>().map_or(Self::Computed, Self::Printed)
    }

    /// The printed worlds if Lean accepts them. `compiled` holds the model, and `library` is below it.
    pub fn choose(
        lean: &Lean,
        model: &Model,
        replay: &Replay,
        [library, compiled]: [&Module; 2],
    ) -> Result<Self> {
        let printed = Self::printed(model, replay);
        let mut text = printed.definitions(&format!("_root_.{}", model.model_name()))?;
        if text.trim().is_empty() {
            return Ok(printed);
        }
        let (name, what) = ("Checkpoints", "the checkpoints");
        let compiles = |text: &str, below| -> Result<bool> {
            let unit =
                Unit { name, what, imports: &[below], head: OPTIONS, text, kernel: Kernel::Now };
            Ok(lean.compile(&unit)?.is_ok())
        };
        // Only text in one module with the model can use its private constructors.
        let fits = compiles(&text, compiled)?
            || model.mentions("private") && {
                let runnable =
                    model.sources.iter().filter(|source| source.layer != model::Layer::Proofs);
                text.insert_str(0, &model::join(runnable).text);
                compiles(&text, library)?
            };
        Ok(if fits { printed } else { Self::Computed })
    }

    pub(super) fn definitions(&self, model: &str) -> Result<String> {
        match self {
            Self::Printed(terms) => Ok(Text { model, terms }.render()?),
            Self::Computed => Ok(String::new()),
        }
    }
}
