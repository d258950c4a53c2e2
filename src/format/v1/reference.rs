//! The opening of a sealed file: the claims and the recorded play, with no text of the model.

use askama::Template;

use super::{Plan, Played, syntax};
use crate::base::Result;
use crate::format::Kind;
use crate::lean::Budget;

/// Checks in one file never run in parallel, so background tasks would only cost memory. The
/// lists of a long recording are deep terms.
pub const OPTIONS: &str = "\
set_option Elab.async false
set_option linter.all false
set_option maxRecDepth 100000
";

#[derive(Template)]
#[template(path = "v1/data.lean", escape = "none")]
struct Data<'a> {
    plan: &'a Plan,
    /// The steps of each part.
    packed: Vec<Vec<String>>,
}

/// The contract and the claims.
pub fn claims(kind: Kind) -> &'static str {
    match kind {
        Kind::Drawn => include_str!("claims.lean"),
        Kind::Parsed => concat!(include_str!("claims.lean"), include_str!("parsed.lean")),
    }
}

/// The recorded play.
pub fn data(plan: &Plan, budget: &Budget) -> Result<String> {
    let mut packed = Vec::new();
    // The template writes every screen, step and reading once more, and a string doubles as it grows.
    let mut bytes =
        4200 * plan.openings.len() + plan.readings.iter().map(|json| 4 * json.len()).sum::<usize>();
    for part in &plan.parts {
        budget.afford(0)?;
        let steps = plan.packed(part);
        bytes += steps.iter().map(|step| step.len() + 200).sum::<usize>();
        packed.push(steps);
    }
    budget.afford(2 * bytes as u64)?;
    Ok(Data { plan, packed }.render()?)
}

/// All that follows the header and comes before the library.
pub fn text(kind: Kind, data: &str) -> String {
    format!("\n{OPTIONS}\n/-! # The claims -/\n{}{data}", claims(kind))
}

/// The list of some recorded attempts, by name.
pub fn attempts(played: &[Played]) -> String {
    syntax::list(played.iter().map(|one| format!("attempt{}", one.route)), 4)
}
