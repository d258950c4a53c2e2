//! Makes the reference again from an archive's `runs/` and `model/`, and compares the sealed file.

use std::collections::HashSet;
use std::path::PathBuf;

use anyhow::{Error, Result};

use super::download::Archive;
use super::rejected;
use super::sections::Sections;
use crate::archive::SEALED;
use crate::model::{self, Manifest, Model};
use crate::plan::{Plan, Runs};
use crate::seal::Reference;
use crate::stop::Stop;

pub struct Rebuilt<'a> {
    pub model: Model,
    pub plan: Plan,
    pub(super) reference: Reference,
    pub(super) sections: Sections<'a>,
    /// The line from which the sealed library is not this release's.
    pub library_differs_at: Option<usize>,
}

impl<'a> Rebuilt<'a> {
    pub fn new(archive: &Archive, sealed: &'a str) -> Result<Self> {
        let (model, plan) = load(archive).map_err(|error| blame(archive, error))?;
        let reference = Reference::new(&plan)?;
        let sections = Sections::cut(sealed, &reference.text(), &model.sources)?;
        let library_differs_at = sections.library_differs_at();
        if library_differs_at.is_some() {
            // A macro here could give the model's text any meaning. No release's library has one.
            let text = "\n".repeat(sections.library.offset) + sections.library.text;
            model::check_constructs(SEALED, &text).map_err(|error| blame(archive, error))?;
        }
        Ok(Self {
            model,
            plan,
            reference,
            sections,
            library_differs_at,
        })
    }

    /// The archive's recordings together with the reader's.
    pub fn plan_with(&self, archive: &Archive, added: &[PathBuf]) -> Result<Plan> {
        // A model need not name its certified run while it has only one.
        let sealed = &self.plan.runs;
        let manifest = Manifest {
            certified: Some(sealed.all[sealed.certified].archived.clone()),
            ..self.model.manifest.clone()
        };
        let runs = Runs::load(&archive.root.join("runs"), added, &manifest)?;
        Ok(Plan::new(runs))
    }
}

fn load(archive: &Archive) -> Result<(Model, Plan)> {
    let mut model = Model::from_archive(&archive.root.join("model"), "")?;
    model.name = dated_name(archive).unwrap_or_else(|| model.manifest.game.clone());
    let runs = Runs::load(&archive.root.join("runs"), &[], &model.manifest)?;

    // The loaders skip what they cannot use, and a reader would take that for checked.
    for path in archive.files_in("model") {
        if path.ends_with(".lean") && model.source(&path["model/".len()..]).is_none() {
            return Err(rejected(format!("{path} is no part of the sealed model")));
        }
    }
    let paths = runs.all.iter().map(|run| format!("runs/{}", run.archived));
    let mut read: HashSet<String> = paths.collect();
    let companions = runs.companions()?.into_iter();
    read.extend(companions.map(|(path, _)| format!("runs/{path}")));
    for path in archive.files_in("runs") {
        if !read.remove(path) && !archive.is_empty_run(path)? {
            let game = &model.manifest.game;
            return Err(rejected(format!("{path} is not a recording of {game}")));
        }
    }
    match read.iter().min() {
        Some(path) => Err(rejected(format!("{path} is not covered by the seal"))),
        None => Ok((model, Plan::new(runs))),
    }
}

/// `ar25`, if the archive's folder is still called `ar25-20260304`.
fn dated_name(archive: &Archive) -> Option<String> {
    let (name, date) = archive.root.file_name()?.to_str()?.rsplit_once('-')?;
    (date.len() == 8 && date.parse::<u32>().is_ok()).then(|| name.to_owned())
}

/// `build` seals no input that it cannot read, so here bad input is the archive's fault.
fn blame(archive: &Archive, error: Error) -> Error {
    let readers_trouble = error.is::<std::io::Error>()
        || matches!(
            error.downcast_ref(),
            Some(Stop::Unchecked(_) | Stop::Interrupted)
        );
    if readers_trouble {
        return error;
    }
    let root = format!("{}/model/", archive.root.display());
    rejected(format!("{error:#}").replace(&root, "model/"))
}
