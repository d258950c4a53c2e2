//! `--png`, for the commands that have it.

use std::io::Read;
use std::path::Path;

use anyhow::Context;
use serde_json::json;

use crate::author::save;
use crate::base::{Result, ensure};
use crate::show::picture::Sheet;
use crate::show::report::Report;

const SIGNATURE: &[u8] = b"\x89PNG";

/// Fails unless `path` is free, or holds a picture.
pub fn check_place(path: &Path) -> Result<()> {
    let shown = path.display();
    ensure!(save::folder_of(path).is_dir(), "--png {shown} is in a folder that does not exist");
    if let Ok(old) = path.symlink_metadata() {
        ensure!(old.is_file(), "--png {shown} is not a regular file");
        let mut start = Vec::new();
        fs_err::File::open(path)?.take(SIGNATURE.len() as u64).read_to_end(&mut start)?;
        ensure!(
            SIGNATURE.starts_with(&start),
            "{shown} is not a picture, so it stays; choose another --png"
        );
    }
    Ok(())
}

pub fn save_sheet(path: &Path, sheet: Sheet, report: &mut Report) -> Result<()> {
    report.warnings.extend(sheet.warning());
    save::whole(path, sheet.png()?).with_context(|| format!("cannot write {}", path.display()))?;
    let shown = path.display().to_string();
    report.add(json!({"png": shown}), format!("  png       {shown}\n"))
}
