//! Writes a parser's readings in the model's own type, for the replay to compare it with.

use anyhow::{Result, bail};

use super::{Layers, Prover, modules};
use crate::audit::{Spelled, Spelling};
use crate::seal::{self, Purpose};
use crate::toolchain::Module;

impl Prover<'_> {
    /// The readings, if the model has a parser, and a module with them and the model.
    pub(super) fn with_readings(&self, layers: &Layers) -> Result<(Option<Spelled>, Module)> {
        let Some(table) = &self.plan.readings else {
            return Ok((None, layers.rules.clone()));
        };
        let (auditor, data) = self.tools(&layers.contract)?;
        let trusted = [&layers.contract, &data];
        let untrusted = [&layers.library, &layers.core, &layers.rules];
        let spelled =
            match auditor.spell(self.lean, &trusted, &untrusted, &self.model.model_name())? {
                Spelling::Spelled(spelled) => spelled,
                Spelling::Misfit {
                    number,
                    field,
                    cause,
                } => {
                    let place = table.places.get(number).map_or("", String::as_str);
                    bail!(
                        "{place}: reading{field} does not fit the model's `Reading` type: {cause}"
                    )
                }
                Spelling::OtherModel(()) => bail!(
                    "model.toml has a [parser] table, so `model` must be a `GenLean.Parsed.Model`; \
                 if the model draws its screens, remove that table"
                ),
            };
        let text = seal::readings(&spelled, Purpose::Replay)?;
        let module = modules::ours(self.lean, "Readings", &text, &[&layers.rules])?;
        Ok((Some(spelled), module))
    }
}
