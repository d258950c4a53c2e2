//! The best wins of a report, and the levels that have none.

use serde::Serialize;
use serde_with::skip_serializing_none;

use super::text::listed;
use crate::author::solve::Outcome;
use crate::format::v1::Plan;
use crate::play::Action;
use crate::verify::Claims;

const CAVEAT: &str = "These are claims about the model, on moves that no recording may have tried.";

#[derive(Default, Serialize)]
pub struct Solved {
    /// `solve` has this key even if it finds nothing.
    solutions: Vec<Solution>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    unsolved: Vec<Unsolved>,
}

#[skip_serializing_none]
#[derive(Serialize)]
struct Solution {
    level: usize,
    actions: Vec<String>,
    /// Whether the kernel has proved that no win is shorter.
    shortest: bool,
    /// The number of actions of the certified win.
    recorded: Option<usize>,
    /// Why it is not proved.
    reason: Option<String>,
}

#[skip_serializing_none]
#[derive(Serialize)]
struct Unsolved {
    level: usize,
    /// Whether the kernel has proved that there is no win.
    unsolvable: bool,
    reason: Option<String>,
}

impl Solved {
    /// The shortest wins among an archive's claims, if it has any.
    pub(super) fn sealed(plan: &Plan, claims: &Claims) -> Option<Self> {
        let wins = plan.wins.iter().map(|&win| plan.attempt(win));
        let solutions = claims.shortest.iter().map(|(level, actions)| Solution {
            level: level + 1,
            actions: actions.iter().map(Action::to_string).collect(),
            shortest: true,
            recorded: (wins.clone().find(|win| win.level == *level)).map(|win| win.steps.len()),
            reason: None,
        });
        (!claims.shortest.is_empty())
            .then(|| Self { solutions: solutions.collect(), unsolved: Vec::new() })
    }

    pub(super) fn found(outcomes: &[Outcome]) -> Self {
        let mut solved = Self::default();
        for outcome in outcomes {
            let (level, proved) = (outcome.level.number + 1, outcome.proved.is_some());
            let (reason, recorded) =
                (outcome.obstacle().map(str::to_owned), outcome.level.recorded.as_deref());
            let Some(actions) = outcome.win() else {
                solved.unsolved.push(Unsolved { level, unsolvable: proved, reason });
                continue;
            };
            let note = match recorded == Some(actions) {
                true => "\nThese are the recorded actions: nothing shorter was found.",
                false => "",
            };
            solved.solutions.push(Solution {
                level,
                actions: actions.iter().map(Action::to_string).collect(),
                shortest: proved,
                recorded: recorded.map(<[_]>::len),
                reason: reason.map(|reason| reason + note),
            });
        }
        solved
    }

    pub(super) fn text(&self) -> String {
        let solved = self.solutions.iter().map(|one| (one.level, one.lines()));
        let unsolved = self.unsolved.iter().map(|one| (one.level, one.lines()));
        let mut levels: Vec<_> = solved.chain(unsolved).collect();
        if levels.is_empty() {
            return String::new();
        }
        levels.sort();
        let paragraph = |(level, lines): &(usize, Vec<String>)| {
            format!("level {level}: {}\n", lines.join("\n").replace('\n', "\n    "))
        };
        format!("{}{CAVEAT}\n\n", String::from_iter(levels.iter().map(paragraph)))
    }
}

impl Solution {
    fn lines(&self) -> Vec<String> {
        let count = self.actions.len();
        let plural = if count == 1 { "" } else { "s" };
        let status = if self.shortest { "proved" } else { "not proved" };
        let beside = match self.recorded {
            Some(recorded) if recorded == count => "as many as the recorded win".to_owned(),
            Some(recorded) => format!("the recorded win has {recorded}"),
            None => "the certified run has no win".to_owned(),
        };
        let title = format!("{count} action{plural}, {status} shortest ({beside})");
        let actions = listed(self.actions.iter().cloned());
        [Some(title), actions, self.reason.clone()].into_iter().flatten().collect()
    }
}

impl Unsolved {
    fn lines(&self) -> Vec<String> {
        let title = match self.unsolvable {
            true => "proved unsolvable",
            false => "no win found, and nothing proved",
        };
        [title.to_owned()].into_iter().chain(self.reason.clone()).collect()
    }
}
