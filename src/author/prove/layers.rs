//! Compiles a model for the interpreter, layer by layer, so that an edit leaves those below it cached.

use super::Runnable;
use crate::author::seal::Library;
use crate::base::{Result, Stop, parallel};
use crate::format::v1::reference::OPTIONS;
use crate::lean::{Kernel, Lean, Module, Trusted, Unit};
use crate::model::{self, Layer, Model};
use crate::verify::modules;

pub struct Layers {
    contract: Trusted,
    library: Trusted,
    /// Absent if it has private names, which the rules may use.
    core: Option<Module>,
    rules: Module,
}

impl Layers {
    /// `beside` compiles a program on the contract meanwhile, to be found in the cache afterwards.
    pub fn compile(
        lean: &Lean,
        model: &Model,
        beside: impl Fn(&Trusted) -> Result<Trusted> + Sync,
    ) -> Result<Self> {
        let contract = modules::contract(lean, model.manifest.kind())?;
        let layers = || -> Result<_> {
            let library = modules::our_library(lean, &contract, &Library::new(model)?.imported)?;
            let in_core = model.sources.iter().filter(|source| source.layer == Layer::Core);
            let (core, rules) = if in_core.clone().any(|source| source.text.contains("private")) {
                (
                    None,
                    layer(
                        lean,
                        model,
                        ("Rules", "the model"),
                        &[Layer::Core, Layer::Rules],
                        &library,
                    )?,
                )
            } else {
                let core = layer(lean, model, ("Core", "the model"), &[Layer::Core], &library)?;
                let rules = layer(
                    lean,
                    model,
                    ("Rules", "the rules and Model.lean"),
                    &[Layer::Rules],
                    &core,
                )?;
                (Some(core), rules)
            };
            Ok(Self { contract: contract.clone(), library, core, rules })
        };
        parallel::both(layers, || beside(&contract).is_ok()).0
    }

    pub fn runnable(self, model: &Model) -> Runnable {
        let above = model.sources.iter().filter(|source| source.layer == Layer::Rules);
        let mut declarations = above.flat_map(|source| &source.declarations);
        let has_types = declarations
            .any(|found| ["structure", "inductive", "class"].contains(&&*found.keyword));
        Runnable {
            types: self.core.clone().filter(|_| !has_types).unwrap_or(self.rules.clone()),
            modules: [Module::clone(&self.library)]
                .into_iter()
                .chain(self.core)
                .chain([self.rules])
                .collect(),
            trusted: vec![self.contract],
        }
    }
}

/// An object that is changed in place would not count towards the cost of a step.
pub(super) fn head() -> String {
    [OPTIONS, "set_option compiler.reuse false"].concat()
}

fn layer(
    lean: &Lean,
    model: &Model,
    (name, what): (&str, &str),
    layers: &[Layer],
    below: &Module,
) -> Result<Module> {
    let head = &head();
    let joined = model::join(model.sources.iter().filter(|source| layers.contains(&source.layer)));
    let unit =
        Unit { name, what, imports: &[below], head, text: &joined.text, kernel: Kernel::Now };
    (lean.compile(&unit)?)
        .map_err(|errors| Stop::Invalid(model::diagnose(model, &joined, 0, &errors)))
}
