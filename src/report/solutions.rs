//! The best wins of a report, and the levels that have none.

use serde::Serialize;
use serde_with::skip_serializing_none;

use super::Report;
use super::text::listed;
use crate::audit::Proved;
use crate::plan::Plan;

const CAVEAT: &str = "These are claims about the model, on moves that no recording may have tried.";

#[skip_serializing_none]
#[derive(Serialize)]
pub struct Solution {
    pub level: usize,
    pub actions: Vec<String>,
    /// Whether the kernel has proved that no win is shorter.
    pub shortest: bool,
    /// The number of actions of the certified win.
    pub recorded: Option<usize>,
    /// Why it is not proved.
    pub reason: Option<String>,
}

#[skip_serializing_none]
#[derive(Serialize)]
pub struct Unsolved {
    pub level: usize,
    /// Whether the kernel has proved that there is no win.
    pub unsolvable: bool,
    pub reason: Option<String>,
}

impl Report {
    pub(super) fn note_shortest(&mut self, plan: &Plan, proved: &Proved) {
        let recorded = plan.win_lengths();
        let solutions = proved.shortest.iter().map(|(level, actions)| Solution {
            level: level + 1,
            actions: actions.iter().map(ToString::to_string).collect(),
            shortest: true,
            recorded: (recorded.iter().find(|win| win.0 == *level)).map(|win| win.1),
            reason: None,
        });
        self.solutions = (!proved.shortest.is_empty()).then(|| solutions.collect());
    }

    /// For a command that replays the recordings but claims nothing of them.
    pub fn forget_counts(&mut self) {
        (self.levels, self.steps, self.pixels) = (None, None, None);
        self.rules.clear();
        self.gaps.clear();
    }

    pub(super) fn solutions_text(&self) -> String {
        let solved = self
            .solutions
            .iter()
            .flatten()
            .map(|one| (one.level, one.lines()));
        let unsolved = self.unsolved.iter().map(|one| (one.level, one.lines()));
        let mut levels: Vec<_> = solved.chain(unsolved).collect();
        if levels.is_empty() {
            return String::new();
        }
        levels.sort();
        let paragraph = |(level, lines): &(usize, Vec<String>)| {
            format!(
                "level {level}: {}\n",
                lines.join("\n").replace('\n', "\n    ")
            )
        };
        format!(
            "{}{CAVEAT}\n\n",
            String::from_iter(levels.iter().map(paragraph))
        )
    }
}

impl Solution {
    fn lines(&self) -> Vec<String> {
        let count = self.actions.len();
        let plural = if count == 1 { "" } else { "s" };
        let status = if self.shortest {
            "proved"
        } else {
            "not proved"
        };
        let beside = match self.recorded {
            Some(recorded) if recorded == count => "as many as the recorded win".to_owned(),
            Some(recorded) => format!("the recorded win has {recorded}"),
            None => "the certified run has no win".to_owned(),
        };
        let title = format!("{count} action{plural}, {status} shortest ({beside})");
        let actions = listed(self.actions.iter().cloned());
        [Some(title), actions, self.reason.clone()]
            .into_iter()
            .flatten()
            .collect()
    }
}

impl Unsolved {
    fn lines(&self) -> Vec<String> {
        let title = match self.unsolvable {
            true => "proved unsolvable",
            false => "no win found, and nothing proved",
        };
        [title.to_owned()]
            .into_iter()
            .chain(self.reason.clone())
            .collect()
    }
}
