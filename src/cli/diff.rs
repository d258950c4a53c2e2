//! `gen-lean diff`: what each step of a recording changes. It needs no Lean.

use clap::Args;
use serde_json::json;

use super::looking::Looking;
use crate::base::Result;
use crate::lean::interrupt;
use crate::play::footage::Lines;
use crate::play::observe;
use crate::show::footage::rows;
use crate::show::footage::summary::Summary;
use crate::show::report::Report;

/// Unless a part of the recording is asked for.
const MOST_ROWS: usize = 600;

#[derive(Args)]
pub struct Diff {
    #[command(flatten)]
    looking: Looking,
    /// Leave out the rows of the steps
    #[arg(long)]
    summary: bool,
}

pub fn run(args: &Diff, json: bool, report: &mut Report) -> Result<()> {
    let (footage, selection) =
        (args.looking.read(Lines::default(), report)?, args.looking.selection());
    let levels = observe::levels(&footage, &selection, interrupt::check)?;
    let (rows, summary) = (rows::selected(&levels, &selection), Summary::of(&levels, &selection));
    let shown = if selection.is_everything() { rows.len().min(MOST_ROWS) } else { rows.len() };
    if rows.is_empty() {
        report.add(json!({}), "no step is recorded here\n")?;
    }
    if json && !args.summary {
        report.add(json!({ "changes": rows }), "")?;
    } else if !args.summary && shown > 0 {
        let mut text = rows::text(&rows[..shown]);
        if let more @ 1.. = rows.len() - shown {
            text += &format!(
                "{more} more steps are only in the summary; --level or --lines shows them\n"
            );
        }
        report.add(json!({}), text + "\n")?;
    }
    report.add(&summary, summary.text())
}
