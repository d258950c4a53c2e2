//! Programs of ours that read a model's modules as the auditor does, and are trusted for nothing.

use crate::base::Result;
use crate::format::Kind;
use crate::lean::{self, Lean};
use crate::verify::Auditor;

/// Compiles files of the folder `lean/NAME`, in import order, as one module on the auditor's.
pub fn program(
    lean: &Lean,
    kind: Kind,
    name: &str,
    files: &[&str],
    entry: String,
) -> Result<Auditor> {
    let sources = files.iter().filter_map(|file| lean::source(&format!("{name}/{file}.lean")));
    let lines = sources.flat_map(str::lines).filter(|line| !line.starts_with("import "));
    let (auditor, text) = (Auditor::new(lean, kind)?, Vec::from_iter(lines).join("\n"));
    Ok(Auditor { module: lean.ours(name, "gen-lean's library", &[&auditor.module], &text)?, entry })
}
