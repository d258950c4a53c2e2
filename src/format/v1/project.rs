//! The files round the sealed one, which its hash does not cover. Readers run `lake build` there,
//! so they must be the ones that `build` writes.

use crate::base::{Result, reject};
use crate::format::{Files, SEALED, SUMS, files_in, sums};
use crate::lean::Budget;

pub const TOOLCHAIN: &str = "formal/lean-toolchain";
pub const LAKEFILE: &str = include_str!("lakefile.toml");
/// What the published recipe and Lake leave in the sealed folders.
const LEFT_BY_CHECKING: [&str; 2] = ["formal/Check.lean", "lean/lake-manifest.json"];

fn checked<'a>(
    files: &'a Files,
    folders: &'a [&str],
) -> impl Iterator<Item = (&'a String, &'a Vec<u8>)> {
    let all = folders.iter().flat_map(|folder| files_in(files, folder));
    all.filter(|(path, _)| !LEFT_BY_CHECKING.contains(&path.as_str()))
}

/// Checks `SHA256SUMS`, and refuses a file that was slipped into one of the sealed folders.
pub(super) fn check_sums(files: &Files, budget: &Budget) -> Result<()> {
    let listed = sums::check(files, budget)?;
    let mut sealed = checked(files, &["formal/", "lean/", "model/", "runs/"]);
    match sealed.find(|(path, _)| !listed.contains(path.as_str())) {
        Some((path, _)) => reject!("{path} is in the archive, but not in {SUMS}"),
        None => Ok(()),
    }
}

pub(super) fn check_wrapping(files: &Files) -> Result<()> {
    for (path, bytes) in checked(files, &["formal/", "lean/"]) {
        let (holds, fault) = match path.as_str() {
            SEALED | "lean/Game.lean" => {
                (files.get(SEALED) == Some(bytes), "is not the sealed file")
            }
            "lean/lakefile.toml" => {
                (bytes == LAKEFILE.as_bytes(), "is not the one that gen-lean writes")
            }
            TOOLCHAIN | "lean/lean-toolchain" => {
                (lean_version(files, path).is_some(), "does not name a version of Lean")
            }
            _ => (false, "is no part of an archive"),
        };
        if !holds {
            reject!("{path} {fault}");
        }
    }
    Ok(())
}

/// The version in a `lean-toolchain` file that names one of Lean's own releases.
pub fn lean_version(files: &Files, path: &str) -> Option<String> {
    let text = str::from_utf8(files.get(path)?).ok()?;
    let version = text.trim().strip_prefix("leanprover/lean4:v")?;
    let plain = |c: char| c.is_ascii_alphanumeric() || matches!(c, '.' | '-' | '+');
    (matches!(version.len(), 1..=64) && version.chars().all(plain)).then(|| version.to_owned())
}
