//! What `build --all` says: a row for each model, and the verdict of the one that fared worst.

use std::path::Path;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};
use serde_with::skip_serializing_none;

use super::{Levels, Report, Score, Steps, Verdict};
use crate::base::Result;
use crate::play::words::counted;

/// The worst comes first.
const FAILURES: [Verdict; 3] = [Verdict::Rejected, Verdict::Error, Verdict::Unchecked];

/// The report of one model, as its own build would print it.
#[skip_serializing_none]
#[derive(Serialize, Deserialize)]
pub struct Built {
    pub game: String,
    pub verdict: Verdict,
    message: String,
    /// Whether an earlier build made its archive, and this report.
    #[serde(default)]
    unchanged: bool,
    archive: Option<String>,
    zip: Option<String>,
    levels: Option<Levels>,
    steps: Option<Steps>,
    wins: Option<Score>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    warnings: Vec<String>,
    #[serde(flatten)]
    other_keys: Map<String, Value>,
}

impl Built {
    pub fn new(name: &str, mut report: Value) -> Result<Self> {
        report["game"] = json!(name);
        Ok(serde_json::from_value(report)?)
    }

    /// The site may have been moved since, or `--out` spelled in another way.
    pub fn unchanged_in(mut self, out: &Path) -> Self {
        for path in [&mut self.archive, &mut self.zip].into_iter().flatten() {
            *path = out.join(Path::new(path).file_name().unwrap_or_default()).display().to_string();
        }
        self.other_keys.remove("changes");
        Self { unchanged: true, ..self }
    }

    fn has_failed(&self) -> bool {
        FAILURES.contains(&self.verdict)
    }

    fn cells(&self) -> Vec<String> {
        let mut cells = vec![self.game.clone(), self.verdict.word()];
        if let (Some(levels), Some(steps), Some(wins), false) =
            (self.levels, self.steps, &self.wins, self.has_failed())
        {
            cells.extend([
                format!("{} of {}", levels.won, levels.total),
                wins.shortest().to_string(),
                wins.actions().to_string(),
                wins.human_baseline().map(|sum| sum.to_string()).unwrap_or_default(),
                format!("{} of {}", steps.covered(), steps.total),
                if self.unchanged { "unchanged" } else { "written" }.to_owned(),
            ]);
        }
        cells
    }
}

impl Report {
    /// A `proved` here is the judge's word on every model: from this run, or else from the cache.
    pub fn built_all(&mut self, games: Vec<Built>) {
        for Built { game, warnings, .. } in &games {
            self.warnings.extend(warnings.iter().map(|warning| format!("{game}: {warning}")));
        }
        let all = counted(games.len(), "model");
        let failed = Vec::from_iter(games.iter().filter(|game| game.has_failed()));
        let is_given = |verdict: &Verdict| games.iter().any(|game| game.verdict == *verdict);
        if let Some(worst) = FAILURES.into_iter().find(is_given) {
            let causes = failed.iter().map(|it| format!("\n{}: {}", it.game, it.message));
            let (count, causes) = (failed.len(), String::from_iter(causes));
            self.end(
                worst,
                &format!("{count} of {all} failed; a second run does only those{causes}"),
            );
        } else if let Some(Built { verdict, message, .. }) = games.first() {
            let unchanged = games.iter().filter(|game| game.unchanged).count();
            self.end(*verdict, &format!("{all}, {unchanged} unchanged: {message}"));
        }
        self.games = games;
    }
}

pub(super) fn table(games: &[Built]) -> String {
    if games.is_empty() {
        return String::new();
    }
    let heading = ["model", "verdict", "won", "shortest", "actions", "human", "steps covered", ""];
    let mut rows = vec![Vec::from(heading.map(String::from))];
    rows.extend(games.iter().map(Built::cells));
    let width = |at: usize| rows.iter().filter_map(|row| row.get(at)).map(String::len).max();
    let line = |row: &Vec<String>| {
        let cells = row.iter().enumerate().map(|(at, cell)| match (at, width(at).unwrap_or(0)) {
            (2..=6, width) => format!("  {cell:>width$}"),
            (_, width) => format!("  {cell:width$}"),
        });
        format!("{}\n", String::from_iter(cells).trim_end())
    };
    String::from_iter(rows.iter().map(line)) + "\n"
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_site_has_the_verdict_of_its_worst_model() {
        for (verdicts, whole, code) in [
            (["proved", "proved"], "proved", 0),
            (["replayed", "replayed"], "replayed", 0),
            (["proved", "unchecked"], "unchecked", 3),
            (["unchecked", "error"], "error", 2),
            (["error", "rejected"], "rejected", 1),
        ] {
            let built = |verdict| Built::new("a", json!({"verdict": verdict, "message": "so"}));
            let mut report = Report::default();
            report.built_all(verdicts.map(|verdict| built(verdict).unwrap()).into());
            assert_eq!(
                (report.verdict().unwrap().word(), report.exit_code()),
                (whole.into(), code)
            );
        }
    }
}
