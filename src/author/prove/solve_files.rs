//! Compiles files of `Solve/`, and points each error at the author's line.

use crate::base::{Result, Stop};
use crate::format::v1::reference::OPTIONS;
use crate::lean::{Kernel, Lean, Module, Unit};
use crate::model::{self, Declaration, Model, Source};

pub struct SolveFiles<'a> {
    /// Parts of our library that the module below lacks.
    pub before: &'a str,
    pub sources: Vec<&'a Source>,
    /// Gives the author's definition the name and the type by which we know it.
    pub alias: &'a str,
}

impl SolveFiles<'_> {
    /// `aliased` is that definition, and what to say if it has another type. The kernel does not run.
    pub fn compile(
        &self,
        lean: &Lean,
        model: &Model,
        below: &Module,
        aliased: Option<(&Declaration, &str)>,
    ) -> Result<Module> {
        let joined = model::join(self.sources.iter().copied());
        let text = &[self.before, &joined.text, self.alias].concat();
        let unit = Unit {
            name: "Help",
            what: "Solve/",
            imports: &[below],
            head: OPTIONS,
            text,
            kernel: Kernel::Later,
        };
        let errors = match lean.compile(&unit)? {
            Ok(module) => return Ok(module),
            Err(errors) => errors,
        };
        let before = self.before.lines().count();
        let end = before + joined.text.lines().count();
        let (of_alias, others): (Vec<_>, Vec<_>) =
            errors.into_iter().partition(|error| error.line > end);
        if let (Some(error), [], Some((found, title))) = (of_alias.first(), &others[..], aliased) {
            return Err(Stop::Invalid(model::diagnose_at(
                model,
                &found.path,
                found.line,
                title,
                &error.text,
            )));
        }
        let errors = if others.is_empty() { of_alias } else { others };
        Err(Stop::Invalid(model::diagnose(model, &joined, before, &errors)))
    }
}
