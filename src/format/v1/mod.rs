//! Format 1, which is frozen: nothing here may change what it writes, or accept less.
//!
//! `header` and `project` say which files an archive holds. `runs` and `normal` read its recordings,
//! `plan` cuts them into parts, and `reference` writes the claims and those parts as Lean. `sections`
//! finds that text in the sealed file, and after it the model's files as `join` wraps them.

pub mod header;
pub mod join;
pub mod normal;
pub mod pack;
mod plan;
pub mod project;
pub mod reference;
pub mod runs;
mod sections;
pub mod syntax;
#[cfg(test)]
mod tests;
mod tree;

use super::{Files, SEALED, file};
use crate::base::{Result, Stop, reject};
use crate::lean::Budget;
pub use plan::{Plan, Played, Route};
pub use runs::{Manifest, Run};
pub use sections::{LIBRARY_HEADING, MODEL_HEADING, Section, Sections};

/// An archive whose sealed file holds our claims about its `runs/`, and the text of its `model/`.
pub struct Sealed {
    pub manifest: Manifest,
    pub plan: Plan,
    /// The recorded play, as Lean.
    pub data: String,
    pub sections: Sections,
    /// The Lean that the archive names. It is compared, and never installed.
    pub lean_version: Option<String>,
    /// Only `open` makes one.
    _opened: (),
}

impl Sealed {
    /// The manifest for more runs than its own. A model need not name its certified run while it has one.
    pub fn widening(&self) -> Manifest {
        let certified = Some(self.plan.runs[self.plan.certified].name.clone());
        Manifest { certified, ..self.manifest.clone() }
    }
}

/// Requires that every file is the one that was sealed.
pub fn check_hashes(files: &Files, budget: &Budget) -> Result<()> {
    project::check_sums(files, budget)?;
    header::check_inputs(files, header::split(text(files, SEALED)?).0, budget)?;
    project::check_wrapping(files)
}

/// Does all that needs no Lean, and runs none of the archive's code.
pub fn open(files: &Files, budget: &Budget) -> Result<Sealed> {
    check_hashes(files, budget)?;
    let sealed = text(files, SEALED)?;
    let manifest = Manifest::read(text(files, "model/model.toml")?, budget)?;
    header::check_game(sealed, &manifest.game)?;
    let runs = runs::read(files, &manifest, budget)?;
    // `build` seals no input that it cannot use, so here that is the archive's fault.
    let plan = Plan::new(&manifest, runs, budget).map_err(|stop| match stop {
        Stop::Invalid(cause) => Stop::Rejected(cause),
        other => other,
    })?;
    let data = reference::data(&plan, budget)?;
    budget.afford(4 * sealed.len() as u64)?;
    Ok(Sealed {
        sections: Sections::cut(sealed, &reference::text(plan.kind, &data), files, budget)?,
        lean_version: project::lean_version(files, project::TOOLCHAIN),
        manifest,
        plan,
        data,
        _opened: (),
    })
}

fn text<'a>(files: &'a Files, path: &str) -> Result<&'a str> {
    let Ok(text) = str::from_utf8(file(files, path)?) else { reject!("{path} is not UTF-8 text") };
    match (1..).zip(text.lines()).find(|(_, line)| line.contains('\r')) {
        Some((line, _)) => reject!("{path}:{line}: a carriage return ends a line only in editors"),
        None => Ok(text),
    }
}
