//! The Lean program that serves a model: its modules for the interpreter, and its text for native code.

use askama::Template;

use super::hints;
use crate::author::plan::ROLE;
use crate::author::progress;
use crate::author::prove::{Layers, parsed};
use crate::author::replay::Start;
use crate::author::runs::Reading;
use crate::author::seal::{self, Library, Purpose};
use crate::base::Result;
use crate::format::Kind;
use crate::format::v1::reference::{self, OPTIONS};
use crate::format::v1::{self, Plan};
use crate::lean::resident::{Part, Resident};
use crate::lean::{Lean, Module, Trusted};
use crate::model::{self, Layer, Model};
use crate::play::{Attempt, Frame, Recording};

pub struct Program {
    modules: Vec<Module>,
    interpreted: String,
    pub native: Vec<Part>,
    /// The library and the model, with no `main`.
    bare: [Part; 2],
    has_main: bool,
}

#[derive(Template)]
#[template(path = "game/serve.lean", escape = "none")]
struct Entry<'a> {
    model: &'a str,
    writers: Option<&'a str>,
}

#[derive(Template)]
#[template(path = "game/native.lean", escape = "none")]
struct Main<'a> {
    model: &'a str,
    parsed: bool,
    has_main: bool,
    /// With hints it only plans, so that a mistake in them stops nothing else.
    hints: Option<&'a str>,
}

impl Program {
    /// A model with its own parser can start from each of `readings`, which all differ, by its number.
    pub fn compile(lean: &Lean, model: &Model, readings: &[Reading]) -> Result<Self> {
        let (kind, library) = (model.manifest.kind(), Library::server(model.manifest.kind())?);
        let server = |contract: &Trusted| {
            lean.ours("Server", "gen-lean's library", &[contract], &[OPTIONS, &library].concat())
        };
        let stage = progress::stage("Compiling the model");
        let runnable = Layers::compile(lean, model, server)?.runnable(model);
        drop(stage);
        let mut modules =
            vec![runnable.top().clone(), Module::clone(&*server(runnable.contract())?)];
        let place = |number: usize| readings.get(number).map(|reading| reading.place.clone());
        let plan = plan_of(lean, model, readings)?;
        let (spelled, module) = parsed::readings(lean, model, &plan, &runnable, &place)?.unzip();
        modules.extend(module);

        let writers = spelled.as_ref().map(|spelled| &*spelled.writers);
        let entry = Entry { model: &model.model_name(), writers }.render()?;
        let readings = spelled.as_ref().map(|spelled| seal::readings(spelled, Purpose::Replay));
        let own = || model.sources.iter().filter(|source| source.layer != Layer::Proofs);
        let mut declarations = own().flat_map(|source| &source.declarations);
        let has_main = declarations.any(|found| found.name == "main" && !found.private);
        let base = [OPTIONS, reference::claims(kind), &library, &Library::native(model)?.imported];
        let base = Part { name: "Base", text: base.concat() };
        let top = [model::join(own()).text, readings.transpose()?.unwrap_or_default()].concat();
        Ok(Self {
            modules,
            interpreted: [OPTIONS, &entry, &Start { entry: "GenLean.Serve.entry" }.render()?]
                .concat(),
            native: vec![
                base.clone(),
                Part {
                    name: "Served",
                    text: [OPTIONS, &top, &entry, &Main::text(model, has_main, None)?].concat(),
                },
            ],
            bare: [base, Part { name: "Bare", text: [OPTIONS, &top].concat() }],
            has_main,
        })
    }

    /// The text for native code that plans with the model's hints, if it has any.
    pub fn with_hints(&self, lean: &Lean, model: &Model) -> Result<Option<Vec<Part>>> {
        let Some(hints) = hints::checked(lean, model, &self.modules[0])? else { return Ok(None) };
        let text =
            [OPTIONS, &hints, &Main::text(model, self.has_main, Some(hints::ALIAS))?].concat();
        Ok(Some([&self.bare[..], &[Part { name: "Hinted", text }]].concat()))
    }

    pub fn interpret(&self, lean: &Lean) -> Result<Resident> {
        lean.interpret(&Vec::from_iter(&self.modules), &self.interpreted)
    }
}

impl Main<'_> {
    fn text(model: &Model, has_main: bool, hints: Option<&str>) -> Result<String> {
        let parsed = model.manifest.kind() == Kind::Parsed;
        Ok(Main { model: &model.model_name(), parsed, has_main, hints }.render()?)
    }
}

/// A plan that has these readings in this order, and no steps.
fn plan_of(lean: &Lean, model: &Model, readings: &[Reading]) -> Result<Plan> {
    let attempt = Attempt { level: 0, line: 1, first: Frame::numbered(0), steps: Vec::new() };
    let run = v1::Run {
        name: "firsts".to_owned(),
        recording: Recording {
            attempts: vec![attempt; readings.len().max(1)],
            ..Recording::default()
        },
        readings: Vec::from_iter(readings.iter().map(|reading| reading.json.clone())),
    };
    Plan::new(
        &v1::Manifest { certified: None, ..model.manifest.sealed() },
        vec![run],
        lean.budget(),
    )
}
