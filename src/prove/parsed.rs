//! Writes a parser's readings in the model's own type, for the replay to compare it with.

use anyhow::{Result, bail};

use super::{Layers, Prover, modules};
use crate::audit::{Spelled, Spelling};
use crate::model::Layer;
use crate::readings::Table;
use crate::seal::{self, Purpose};
use crate::stop::Stop;
use crate::toolchain::Module;

impl Prover<'_> {
    /// If the model has a parser, its readings as Lean text and as a module that can run.
    pub fn readings(&self, layers: &Layers) -> Result<Option<(Spelled, Module)>> {
        let Some(table) = &self.plan.readings else {
            return Ok(None);
        };
        if table.json.is_empty() {
            let lack = "no recording shows a level's first screen, so a proof would say nothing";
            return Err(Stop::Rejected(lack.to_owned()).into());
        }
        let spelled = self.spell(table, layers)?;
        let text = seal::readings(&spelled, Purpose::Replay)?;
        // The readings need only their type, so an edit to a rule can leave them cached.
        let below = match self.declares_types_above_core() {
            true => &layers.rules,
            false => &layers.core,
        };
        let names = ("Readings", "the readings");
        let module = modules::generated(self.lean, names, &text, &[below])?;
        Ok(Some((spelled, module)))
    }

    fn declares_types_above_core(&self) -> bool {
        let sources = self.model.sources.iter();
        sources
            .filter(|source| source.layer == Layer::Rules)
            .flat_map(|source| &source.declarations)
            .any(|found| ["structure", "inductive", "class"].contains(&&*found.keyword))
    }

    fn spell(&self, table: &Table, layers: &Layers) -> Result<Spelled> {
        let (auditor, data) = self.tools(&layers.contract)?;
        let trusted = [&layers.contract, &data];
        let untrusted = [&layers.library, &layers.core, &layers.rules];
        match auditor.spell(self.lean, &trusted, &untrusted, &self.model.model_name())? {
            Spelling::Spelled(spelled) => Ok(spelled),
            Spelling::Misfit {
                number,
                field,
                cause,
            } => {
                let place = table.places.get(number).map_or("", String::as_str);
                bail!("{place}: reading{field} does not fit the model's `Reading` type: {cause}")
            }
            Spelling::OtherModel(()) => bail!(
                "model.toml has a [parser] table, so `model` must be a `GenLean.Parsed.Model`; \
                 if the model draws its screens, remove that table"
            ),
        }
    }
}
