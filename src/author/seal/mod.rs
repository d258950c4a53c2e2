//! Writes the files of an archive. The same inputs give the same bytes, and the seal is the SHA-256
//! of `Game.lean`.

mod checkpoints;
mod checks;
mod inputs;
mod library;
mod readings;
mod shake;
pub mod term;

use crate::base::Result;
use crate::base::digest::sha256;
use crate::format::v1::{LIBRARY_HEADING, MODEL_HEADING, Plan, project, reference};
use crate::format::{Files, SEALED, SUMS};
use crate::lean::Lean;
use crate::model::{self, Model};
pub use checkpoints::{Checkpoints, Chooser};
pub use checks::{Words, checks, guard_hits, rule_name};
pub use inputs::{Inputs, add_runs, check_limits};
pub use library::{Extent, LEMMAS, LEMMAS_APART, Library};
pub use readings::{Purpose, Spelled, readings};

/// `SHA256SUMS` and all that it lists. `checks` is all that follows the model.
pub fn files(
    lean: &Lean,
    inputs: &Inputs,
    model: &Model,
    plan: &Plan,
    library: &str,
    checks: &str,
) -> Result<Files> {
    let reference = reference::text(plan.kind, &reference::data(plan, lean.budget())?);
    let model = model::join(&model.sources).text;
    let sealed =
        [&inputs.header, &reference, LIBRARY_HEADING, library, MODEL_HEADING, &model, checks]
            .concat();
    let toolchain = format!("leanprover/lean4:v{}\n", lean.version());
    let texts = [
        (SEALED, &*sealed),
        (project::TOOLCHAIN, &toolchain),
        ("lean/Game.lean", &sealed),
        ("lean/lakefile.toml", project::LAKEFILE),
        ("lean/lean-toolchain", &toolchain),
    ];
    let mut files = inputs.files.clone();
    files.extend(texts.map(|(path, text)| (path.to_owned(), text.into())));
    let sums = files.iter().map(|(path, bytes)| format!("{}  {path}\n", sha256(bytes)));
    files.insert(SUMS.to_owned(), String::from_iter(sums).into());
    check_limits(&files)?;
    Ok(files)
}
