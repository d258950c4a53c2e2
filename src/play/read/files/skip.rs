//! A file in a folder that is not read, and why.

use std::fmt::Display;
use std::path::{Path, PathBuf};

use serde::{Serialize, Serializer};

use crate::play::read::limits;
use crate::play::read::survey::Survey;

/// Sources and pages speak of actions and grids without being logs.
const NO_LOGS: [&str; 7] = ["lean", "py", "js", "md", "html", "toml", "olean"];

#[derive(Clone, Debug, Serialize)]
pub struct Skip {
    #[serde(serialize_with = "shown")]
    pub file: PathBuf,
    /// It starts with the file, and the line where there is one.
    pub cause: String,
    /// Whether it may hold play, so that its owner should be warned.
    #[serde(skip)]
    is_loud: bool,
}

fn shown<S: Serializer>(path: &Path, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(&path.display())
}

impl Skip {
    pub fn quiet(file: &Path, cause: impl Display) -> Self {
        Self {
            file: file.to_owned(),
            cause: format!("{}: {cause}", file.display()),
            is_loud: false,
        }
    }

    /// As many as a reader takes in.
    pub fn names(skipped: &[Self]) -> Vec<String> {
        let shown = skipped.iter().take(limits::WARNINGS);
        let more = Some(skipped.len() - shown.len()).filter(|&more| more > 0);
        let names = shown.map(|skip| skip.file.display().to_string().replace('\n', "\\n"));
        names.chain(more.map(|more| format!("and {more} more, which --json names"))).collect()
    }

    pub(super) fn loud(file: &Path, cause: impl Display) -> Self {
        Self { is_loud: true, ..Self::quiet(file, cause) }
    }

    /// For an error that names its own file.
    pub(super) fn of_error(file: &Path, cause: &anyhow::Error) -> Self {
        Self { file: file.to_owned(), cause: format!("{cause:#}"), is_loud: true }
    }

    pub(super) fn of_survey(file: &Path, survey: &Survey) -> Self {
        let is_source = file.extension().is_some_and(|it| NO_LOGS.iter().any(|no| it == *no));
        match survey.complaint() {
            Some(cause) if survey.holds_play() && !is_source => {
                Self { file: file.to_owned(), cause, is_loud: true }
            }
            _ => Self::quiet(file, "this is not a recording"),
        }
    }
}

pub fn warnings(skipped: &[Skip]) -> impl Iterator<Item = String> {
    skipped.iter().filter(|skip| skip.is_loud).map(|skip| format!("{} (skipped)", skip.cause))
}

/// For an error that says that nothing was found: a line for each file, the likely ones first.
pub fn listed(skipped: &[Skip]) -> String {
    let (loud, quiet): (Vec<_>, Vec<_>) = skipped.iter().partition(|skip| skip.is_loud);
    let shown = loud.iter().chain(quiet.iter().take(limits::WARNINGS));
    let mut lines = Vec::from_iter(shown.map(|skip| skip.cause.clone()));
    if let more @ 1.. = skipped.len() - lines.len() {
        lines.push(format!("and {more} more"));
    }
    format!(" (files skipped: {}){}", skipped.len(), as_lines(&lines))
}

/// Where a run is missing, the warning about a skipped file often holds the cause.
pub fn as_lines(warnings: &[String]) -> String {
    String::from_iter(warnings.iter().map(|warning| format!("\n{warning}")))
}
