//! The files round the sealed one, which its hash does not cover. Readers run `lake build` there,
//! so they must be the ones that `build` writes.

use anyhow::Result;

use super::download::Archive;
use super::{hashes, rejected};
use crate::archive::{LAKEFILE, SEALED};

pub fn check(archive: &Archive, sealed: &[u8]) -> Result<()> {
    let files = archive.files_in("formal").chain(archive.files_in("lean"));
    for path in files.filter(|path| !hashes::is_left_by_checking(path)) {
        let fault = match path.as_str() {
            SEALED => None,
            "lean/Game.lean" => (archive.read(path)? != sealed).then_some("is not the sealed file"),
            "lean/lakefile.toml" => (archive.read(path)? != LAKEFILE.as_bytes())
                .then_some("is not the one that gen-lean writes"),
            "formal/lean-toolchain" | "lean/lean-toolchain" => lean_version(archive, path)
                .is_none()
                .then_some("does not name a version of Lean"),
            _ => Some("is no part of an archive"),
        };
        if let Some(fault) = fault {
            return Err(rejected(format!("{path} {fault}")));
        }
    }
    Ok(())
}

/// The version in a `lean-toolchain` file that names one of Lean's own releases.
pub fn lean_version(archive: &Archive, path: &str) -> Option<String> {
    let text = String::from_utf8(archive.read(path).ok()?).ok()?;
    let version = text.trim().strip_prefix("leanprover/lean4:v")?;
    let plain = |c: char| c.is_ascii_alphanumeric() || matches!(c, '.' | '-' | '+');
    (version.len() <= 64 && version.chars().all(plain)).then(|| version.to_owned())
}
