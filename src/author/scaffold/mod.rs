//! `gen-lean new`: starts a model folder from a recording, or as a copy of another model.

mod editor;
pub mod leftovers;
mod opening;
mod seen;
mod starter;

use std::path::Path;

use walkdir::WalkDir;

use crate::base::{Result, bail, ensure};
use crate::format::Files;
use crate::lean::Scratch;
use crate::model::{self, Model, builtin, manifest};
use crate::play::{self, Frame};

const AGENTS: &str = include_str!("../../../templates/new/AGENTS.md");

/// Makes a PNG file of a screen, with a title.
type Draw = fn(&Frame, &str) -> anyhow::Result<Vec<u8>>;

pub struct Created {
    /// The game's id.
    pub game: String,
    /// What the new model is, in a sentence or two.
    pub message: String,
    pub warnings: Vec<String>,
}

/// `from` is a recording, a model folder or the name of a built-in model.
pub fn create(dir: &Path, from: &str, draw: Draw) -> Result<Created> {
    ensure!(
        !dir.exists() || fs_err::read_dir(dir)?.next().is_none(),
        "{} is not empty, and `new` never overwrites anything; name a new folder",
        dir.display()
    );
    let (mut files, created) = match Path::new(from) {
        recording if is_recording(recording) => starter::from_recording(recording, draw)?,
        path if path.exists() || builtin::files(from).is_some() => copy(&Model::open(from)?)?,
        _ => bail!("`{from}` is neither a recording nor a model; {}", builtin::suggestion(from)),
    };
    files.extend(editor::project(&files)?);
    files.entry("AGENTS.md".to_owned()).or_insert_with(|| AGENTS.into());
    write(dir, &files)?;
    Ok(created)
}

/// A folder that is no model may hold a play's attempts.
fn is_recording(path: &Path) -> bool {
    match path.is_dir() {
        true => !path.join(manifest::FILE).exists() && play::read(path).is_ok(),
        false => path.is_file() || play::is_shelved(path),
    }
}

fn copy(model: &Model) -> Result<(Files, Created)> {
    let mut files = model.files.clone();
    for entry in WalkDir::new(model.folder.join("runs")).follow_links(true) {
        let entry = entry?;
        let path = entry.path().strip_prefix(&model.folder)?;
        if entry.file_type().is_file() && !model::is_litter(path) {
            files.insert(path.display().to_string(), fs_err::read(entry.path())?);
        }
    }
    let created = Created {
        game: model.manifest.game.clone(),
        message: format!("It is a copy of {}, with its runs.", model.name),
        warnings: Vec::new(),
    };
    Ok((files, created))
}

/// Writes everything aside first, so that a full disk leaves no half of a model.
fn write(dir: &Path, files: &Files) -> Result<()> {
    fs_err::create_dir_all(dir)?;
    let aside = Scratch::inside(dir)?;
    builtin::unpack(files.iter().map(|(path, bytes)| (path.clone(), &bytes[..])), aside.path())?;
    for entry in fs_err::read_dir(aside.path())?.collect::<Result<Vec<_>, _>>()? {
        fs_err::rename(entry.path(), dir.join(entry.file_name()))?;
    }
    Ok(())
}
