//! `model/` and `runs/`, and the header that lists them. They are ready before any Lean runs.

use crate::author::runs::{Runs, readings_text};
use crate::author::save;
use crate::base::digest::sha256;
use crate::base::{Result, Stop};
use crate::format::v1::runs::readings_beside;
use crate::format::v1::{Run, header, normal};
use crate::format::{self, Files, Kind};
use crate::lean::Budget;
use crate::model::Model;
use crate::verify::unpack::count_folders;

/// An archive's files and folders outside `model/` and `runs/`, and one that a zip puts round it.
const OTHER_ENTRIES: usize = 12;

pub struct Inputs {
    pub files: Files,
    pub(super) header: String,
}

impl Inputs {
    /// Fails if `verify` would refuse an archive of these.
    pub fn new(model: &Model, runs: &Runs, budget: &Budget) -> Result<Self> {
        let own =
            (model.files.iter()).map(|(path, bytes)| (format!("model/{path}"), bytes.clone()));
        let mut files = Files::from_iter(own);
        let mut digests =
            Vec::from_iter(files.iter().map(|(path, bytes)| (path.clone(), sha256(bytes))));
        digests.extend(add_runs(&mut files, runs.plan.kind, runs.plan.runs.iter(), budget)?);
        for (name, text) in &runs.credits {
            digests.push((format!("runs/{name}"), sha256(text.as_bytes())));
            files.insert(format!("runs/{name}"), text.clone().into());
        }
        check_limits(&files)?;
        let header = header::write(&model.manifest.game, &digests)?;
        Ok(Self { files, header })
    }
}

/// Adds the normalised runs and then their readings. Returns each path with its digest in the header.
pub fn add_runs<'a>(
    files: &mut Files,
    kind: Kind,
    runs: impl Iterator<Item = &'a Run>,
    budget: &Budget,
) -> Result<Vec<(String, String)>> {
    let (mut digests, mut of_readings) = (Vec::new(), Vec::new());
    for run in runs {
        budget.afford(0)?;
        let path = format!("runs/{}", run.name);
        let text = String::from_iter(normal::write(&run.recording));
        if kind == Kind::Parsed {
            // They name the lines of the normalised run.
            let archived = normal::read(&path, text.as_bytes(), budget)?;
            let readings = readings_text(&run.readings, &archived);
            of_readings.push((readings_beside(&path), sha256(readings.as_bytes())));
            files.insert(readings_beside(&path), readings.into());
        }
        digests.push((path.clone(), sha256(text.as_bytes())));
        // A run keeps its name, since `model.toml` refers to it, so the name decides on compression.
        let bytes = if path.ends_with(".gz") { save::gzipped([&text])? } else { text.into() };
        files.insert(path, bytes);
    }
    Ok([digests, of_readings].concat())
}

/// Holds the whole archive, of which `files` may be a part, to the limits of `verify`.
pub fn check_limits(files: &Files) -> Result<()> {
    let inputs =
        files.iter().filter(|(path, _)| path.starts_with("model/") || path.starts_with("runs/"));
    let folders =
        count_folders(&inputs.clone().map(|(path, _)| (path.clone(), Vec::new())).collect())?;
    let bytes = files.values().map(|bytes| bytes.len() as u64).sum();
    format::check_size(inputs.count() + folders + OTHER_ENTRIES, bytes).map_err(|stop| {
        Stop::Invalid(format!(
            "{}, so `verify` would refuse it; join small recordings into one file, and gzip large ones",
            stop.message()
        ))
    })
}
