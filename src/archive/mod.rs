//! The files of an archive.

mod changes;
mod place;
mod zip;

use std::collections::BTreeMap;
use std::io::Write;

use anyhow::Result;
pub use changes::Changes;
use flate2::Compression;
use flate2::write::GzEncoder;
pub use place::Place;

pub use self::zip::Zip;
use crate::digest::sha256;
use crate::model::Model;
use crate::plan::{Named, Plan};
use crate::seal::Sealed;

pub const SEALED: &str = "formal/Game.lean";
pub const SUMS: &str = "SHA256SUMS";
/// The record of our check and the page. Neither is evidence, so `SHA256SUMS` lists neither.
pub const RECORD: &str = "check.json";
pub const PAGE: &str = "index.html";
pub const LAKEFILE: &str = include_str!("../../templates/lake/lakefile.toml");

/// Contents by `/` path.
pub type Files = BTreeMap<String, Vec<u8>>;

/// `SHA256SUMS` and all that it lists.
pub fn evidence(model: &Model, plan: &Plan, sealed: &Sealed, lean_version: &str) -> Result<Files> {
    let toolchain = format!("leanprover/lean4:v{lean_version}\n");
    let texts = [
        (SEALED, sealed.text.as_str()),
        ("formal/lean-toolchain", &toolchain),
        ("lean/Game.lean", &sealed.text),
        ("lean/lakefile.toml", LAKEFILE),
        ("lean/lean-toolchain", &toolchain),
    ];
    let mut files = Files::from(texts.map(|(path, text)| (path.to_owned(), text.into())));
    for (path, bytes) in &model.files {
        files.insert(format!("model/{path}"), bytes.clone());
    }
    for named in &plan.runs.all {
        files.insert(format!("runs/{}", named.archived), run_file(named)?);
    }
    for (path, text) in plan.runs.companions()? {
        files.insert(format!("runs/{path}"), text.into());
    }
    let sums = files
        .iter()
        .map(|(path, bytes)| format!("{}  {path}\n", sha256(bytes)));
    files.insert(SUMS.to_owned(), String::from_iter(sums).into());
    Ok(files)
}

/// A run keeps its name, since `model.toml` refers to it, so the name decides on compression.
fn run_file(named: &Named) -> Result<Vec<u8>> {
    let text = named.run.recording.normalised();
    if !named.archived.ends_with(".gz") {
        return Ok(text);
    }
    let mut packed = GzEncoder::new(Vec::new(), Compression::default());
    packed.write_all(&text)?;
    Ok(packed.finish()?)
}
