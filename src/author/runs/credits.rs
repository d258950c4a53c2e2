//! The licences and notes of origin that lie beside a model's runs. They go wherever the runs go.

use std::collections::BTreeMap;
use std::path::Path;

use crate::base::{Result, ensure};
use crate::format::v1::runs::CREDIT;
use crate::model::plain_text;

const MAX_BYTES: u64 = 1 << 20;

/// Their texts by name.
pub fn read(runs: &Path) -> Result<BTreeMap<String, String>> {
    let mut credits = BTreeMap::new();
    for entry in fs_err::read_dir(runs)? {
        let entry = entry?;
        let (name, path) = (entry.file_name().display().to_string(), entry.path());
        if CREDIT.is_match(&name) && path.is_file() {
            let size = fs_err::metadata(&path)?.len();
            ensure!(size <= MAX_BYTES, "{} is over 1 MB", path.display());
            let bytes = fs_err::read(&path)?;
            credits.insert(name, plain_text(&String::from_utf8_lossy(&bytes)));
        }
    }
    Ok(credits)
}
