//! Finds a game in the toolkit's `environment_files`, and a Python to run it.

use std::env;
use std::path::{self, Path, PathBuf};

use anyhow::Context;
use serde::Deserialize;

use crate::base::{Result, bail, unchecked};
use crate::format::SEALED;

const METADATA: &str = "metadata.json";

#[derive(Clone)]
pub struct Installed {
    /// With its version.
    pub id: String,
    pub(super) python: PathBuf,
    /// It holds the game's file and its metadata.
    pub(super) folder: PathBuf,
    games: PathBuf,
}

#[derive(Deserialize)]
struct Metadata {
    game_id: String,
    date_downloaded: Option<String>,
}

impl Installed {
    /// An `id` without a version means the one that was downloaded last, as it does to the toolkit.
    pub fn find(games: &Path, id: &str, python: Option<&Path>) -> Result<Self> {
        let (python, name) = (find_python(python)?, id.split('-').next().unwrap_or(id));
        let mut found =
            Self { id: id.to_owned(), python, folder: games.join(name), games: games.into() };
        // The toolkit searches every depth, where it could meet a stranger's download.
        let versions = found.folder.read_dir().into_iter().flatten().flatten();
        let folders = versions.map(|entry| entry.path()).chain([found.folder.clone()]);
        let (mut copies, mut damaged) = (Vec::new(), None);
        for folder in folders.filter(|folder| folder.join(METADATA).is_file()) {
            match Metadata::read(&folder) {
                Ok(Metadata { game_id, date_downloaded }) => {
                    copies.push((date_downloaded, game_id, folder));
                }
                Err(cause) => damaged = Some(cause),
            }
        }
        copies.retain(|(_, has, _)| has.split('-').next() == Some(name));
        copies.sort();
        let Some((_, id, folder)) = copies.iter().rfind(|(_, has, _)| has == id || name == id)
        else {
            let others = Vec::from_iter(copies.iter().map(|(_, has, _)| has.as_str())).join(", ");
            let cause = match damaged {
                Some(cause) => format!("{cause:#}"),
                None if !games.is_dir() => "there is no such folder".to_owned(),
                None if others.is_empty() => format!("there is no {name}/VERSION/{METADATA}"),
                None => format!("it has only {others}"),
            };
            unchecked!("{}", found.incomplete(&cause));
        };
        (found.id, found.folder) = (id.clone(), fs_err::canonicalize(folder)?);
        for entry in fs_err::read_dir(&found.folder)? {
            entry?.path().canonicalize().map_or(Ok(()), |file| refuse_strangers(&file))?;
        }
        Ok(found)
    }

    /// Says that the game is missing, and how to get it.
    pub(super) fn incomplete(&self, cause: &str) -> String {
        let (id, games) = (&self.id, &self.games);
        format!(
            "the game {id} is not in {}: {cause}\nThe toolkit downloads it: ENVIRONMENTS_DIR={} {} -c \
             'import arc_agi, sys; arc_agi.Arcade().make(sys.argv[1])' {}",
            games.display(),
            quoted(games),
            quoted(&self.python),
            quoted(Path::new(id)),
        )
    }
}

impl Metadata {
    fn read(folder: &Path) -> anyhow::Result<Self> {
        let path = folder.join(METADATA);
        let text = fs_err::read_to_string(&path)?;
        serde_json::from_str(text.trim_start_matches('\u{feff}'))
            .with_context(|| format!("{} is damaged", path.display()))
    }
}

/// A game is a program, and archives and model folders come from others.
fn refuse_strangers(file: &Path) -> Result<()> {
    for folder in file.ancestors().skip(1) {
        let kind = if folder.join(SEALED).exists() {
            "an archive"
        } else if folder.join("model.toml").exists() && folder.join("Model.lean").exists() {
            "a model folder"
        } else {
            continue;
        };
        bail!(
            "{} is inside {kind}, {}, and gen-lean runs no game from there; give --games your own \
             copy, in a folder outside it",
            file.display(),
            folder.display()
        );
    }
    Ok(())
}

/// The path is not resolved, since a link is what makes a virtual environment's Python its own.
fn find_python(given: Option<&Path>) -> Result<PathBuf> {
    // pip puts gen-lean beside the Python that it installs for.
    let beside = env::current_exe().map(|ours| ours.with_file_name("python3"));
    let found = match given {
        Some(given) => which::which(given),
        None => which::which(beside.unwrap_or_default()).or_else(|_| which::which("python3")),
    };
    match found {
        Ok(python) => Ok(path::absolute(python)?),
        Err(_) => unchecked!(
            "there is no Python at {}\nInstall Python 3.12 or newer, run `python3 -m pip install \
             'arc-agi>=0.9.9'`, and give that Python with --python or GEN_LEAN_PYTHON",
            given.map_or("python3".to_owned(), quoted)
        ),
    }
}

/// As a shell reads it.
pub(super) fn quoted(path: &Path) -> String {
    let text = path.to_string_lossy();
    shlex::try_quote(&text).unwrap_or_default().into_owned()
}
