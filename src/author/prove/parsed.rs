//! Writes a parser's readings in the model's own type, for the replay to compare it with.

use serde::{Deserialize, Serialize};

use super::Runnable;
use crate::author::auditing;
use crate::author::seal::{self, Purpose, Spelled};
use crate::base::{Result, bail, reject, unchecked};
use crate::format::Kind;
use crate::format::v1::reference::{self, OPTIONS};
use crate::format::v1::{Plan, syntax};
use crate::lean::{Kernel, Lean, Module, Unit};
use crate::model::Model;
use crate::verify::{Request, modules};

/// What `lean/Spell` made of the reference's readings.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Spelling {
    Spelled(Spelled),
    /// The first reading that does not fit, and where in it: `.pieces[1]`.
    Misfit {
        number: usize,
        field: String,
        cause: String,
    },
    /// `model` is not a `Parsed.Model`.
    OtherModel(()),
}

/// If the model has a parser, its readings as Lean text and as a module that can run. `place` gives
/// the file and line of a reading, by its number.
pub fn readings(
    lean: &Lean,
    model: &Model,
    plan: &Plan,
    runnable: &Runnable,
    place: &dyn Fn(usize) -> Option<String>,
) -> Result<Option<(Spelled, Module)>> {
    if plan.kind == Kind::Drawn {
        return Ok(None);
    } else if plan.readings.is_empty() {
        reject!("no recording shows a level's first screen, so a proof would say nothing");
    }
    let spelled = match spell(lean, model, plan, runnable)? {
        Spelling::Spelled(spelled) => spelled,
        Spelling::Misfit { number, field, cause } => {
            let place = place(number).unwrap_or_default();
            bail!("{place}: reading{field} does not fit the model's `Reading` type: {cause}")
        }
        Spelling::OtherModel(()) => bail!(
            "model.toml has a [parser] table, so `model` must be a `GenLean.Parsed.Model`; \
             if the model draws its screens, remove that table"
        ),
    };
    let (name, what, text) =
        ("Readings", "the readings", &seal::readings(&spelled, Purpose::Replay)?);
    // The readings need only their type, so an edit to a rule can leave them cached.
    let unit =
        Unit { name, what, imports: &[&runnable.types], head: OPTIONS, text, kernel: Kernel::Now };
    match lean.compile(&unit)? {
        Ok(module) => Ok(Some((spelled, module))),
        Err(errors) => {
            unchecked!("Lean {} cannot compile {what}: {}", lean.version(), errors[0].text)
        }
    }
}

fn spell(lean: &Lean, model: &Model, plan: &Plan, runnable: &Runnable) -> Result<Spelling> {
    let entry = format!("Audit.spellReadings {}.toName", syntax::string(&model.model_name()));
    let speller = auditing::program(lean, Kind::Parsed, "Spell", &["Writer", "Main"], entry)?;
    let data = modules::data(lean, runnable.contract(), &reference::data(plan, lean.budget())?)?;
    let request = Request {
        trusted: runnable.trusted.iter().chain([&data]).collect(),
        untrusted: runnable.modules.iter().collect(),
        processes: None,
    };
    speller.ask(lean, "converting the readings", &request, |program| {
        let mut printed = String::new();
        let ended = lean.run(program, &mut |line| line.clone_into(&mut printed))?;
        match serde_json::from_str(&printed) {
            Ok(spelling) => Ok(spelling),
            Err(_) => {
                unchecked!("Lean could not convert the readings: {printed}{}", ended.stderr.trim())
            }
        }
    })
}
