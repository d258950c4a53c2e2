//! `gen-lean list`: names the built-in models.

use serde_json::json;

use crate::base::Result;
use crate::model::builtin;
use crate::show::report::Report;

pub fn run(report: &mut Report) -> Result<()> {
    let models = builtin::list();
    let width = models.iter().map(|(name, _)| name.len()).max().unwrap_or(0);
    let lines =
        models.iter().map(|(name, about)| format!("{name:width$}  {}\n", about.summary.trim()));
    let games = models.iter().map(|(name, about)| {
        json!({ "name": name, "game_id": about.game, "summary": about.summary.trim() })
    });
    report.add(json!({ "games": Vec::from_iter(games) }), String::from_iter(lines))
}
