//! The best wins of a report, and the levels that have none.

use serde::Serialize;
use serde_with::skip_serializing_none;

use super::planned::{Planned, Search};
use super::text::listed;
use crate::author::plan::Goal;
use crate::author::solve::Outcome;
use crate::format::v1::Plan;
use crate::play::Action;
use crate::play::words::counted;
use crate::verify::Claims;

const CAVEAT: &str = "These are claims about the model, on moves that no recording may have tried.";
const RECORDED: &str = "These are the recorded actions.";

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
    /// Where it has not, a number of actions that the kernel has proved each win to have.
    at_least: Option<usize>,
    /// The number of actions of the certified win.
    recorded: Option<usize>,
    /// Why it is not proved.
    reason: Option<String>,
    search: Option<Search>,
    /// Whether it starts where a recording ends.
    #[serde(skip)]
    follows: bool,
}

#[skip_serializing_none]
#[derive(Serialize)]
struct Unsolved {
    level: usize,
    /// Whether the kernel has proved that there is no win.
    unsolvable: bool,
    at_least: Option<usize>,
    reason: Option<String>,
    search: Option<Search>,
    /// The shortest way that was found to a step which the model calls `unknown`.
    to_unknown: Option<Vec<String>>,
    /// The shortest way that was found to a step on which the rule fires, if one was the goal.
    to_rule: Option<Vec<String>>,
    #[serde(skip)]
    goal: Goal,
}

impl Solved {
    /// The shortest wins among an archive's claims, if it has any.
    pub(super) fn sealed(plan: &Plan, claims: &Claims) -> Option<Self> {
        let wins = plan.wins.iter().map(|&win| plan.attempt(win));
        let solutions = claims.shortest.iter().map(|(level, actions)| Solution {
            level: level + 1,
            actions: actions.iter().map(Action::to_string).collect(),
            shortest: true,
            at_least: None,
            recorded: (wins.clone().find(|win| win.level == *level)).map(|win| win.steps.len()),
            reason: None,
            search: None,
            follows: false,
        });
        (!claims.shortest.is_empty())
            .then(|| Self { solutions: solutions.collect(), unsolved: Vec::new() })
    }

    pub(super) fn found(outcomes: &[Outcome]) -> Self {
        let mut solved = Self::default();
        for outcome in outcomes {
            let (level, proved) = (outcome.level.number + 1, outcome.proved.is_some());
            let (win, recorded) = (outcome.win(), outcome.level.recorded.as_deref());
            let plan = outcome.plan.as_ref().filter(|_| !proved);
            let search = plan.map(|plan| Search::of(plan, Goal::Win));
            let note = (win.is_some() && win == recorded).then_some(RECORDED);
            let reason = outcome.obstacle().map(|obstacle| {
                let planner = search.as_ref().map_or("The planner did not run.", Search::sentence);
                Vec::from_iter([obstacle, planner].into_iter().chain(note)).join("\n")
            });
            match win {
                Some(win) => solved.solutions.push(Solution {
                    level,
                    actions: win.iter().map(Action::to_string).collect(),
                    shortest: proved,
                    at_least: outcome.at_least(),
                    recorded: recorded.map(<[_]>::len),
                    reason,
                    search,
                    follows: false,
                }),
                None => {
                    let way = outcome.plan.as_ref().and_then(|plan| plan.to_unknown.as_deref());
                    let to_unknown = way.map(|way| way.iter().map(Action::to_string).collect());
                    solved.unsolved.push(Unsolved {
                        level,
                        unsolvable: proved,
                        at_least: outcome.at_least(),
                        reason,
                        search,
                        to_unknown,
                        to_rule: None,
                        goal: Goal::Win,
                    });
                }
            }
        }
        solved
    }

    pub(super) fn planned(all: &[Planned], goal: Goal) -> Self {
        let mut solved = Self::default();
        for one in all {
            let (level, search) =
                (one.level + 1, one.plan.as_ref().ok().map(|plan| Search::of(plan, goal)));
            let said = search.as_ref().map(Search::sentence).or(one.plan.as_ref().err().copied());
            let note = match one.actions() {
                None if one.is_under_way && goal == Goal::Win => {
                    Some("After a RESET there may be a win: plan with --level.")
                }
                win => (win.is_some() && win == one.recorded.as_deref()).then_some(RECORDED),
            };
            let reason = Some(Vec::from_iter(said.into_iter().chain(note)).join("\n"));
            match one.actions().filter(|_| goal == Goal::Win) {
                Some(win) => solved.solutions.push(Solution {
                    level,
                    actions: one.words(win),
                    shortest: false,
                    at_least: None,
                    recorded: one.recorded.as_ref().map(Vec::len),
                    reason,
                    search,
                    follows: one.follows,
                }),
                None => {
                    let way = one.plan.as_ref().ok().and_then(|plan| plan.to_unknown.as_deref());
                    let to_unknown = way.map(|way| one.words(way));
                    let way = one.actions().filter(|_| matches!(goal, Goal::Rule(_)));
                    solved.unsolved.push(Unsolved {
                        level,
                        unsolvable: false,
                        at_least: None,
                        reason,
                        search,
                        to_unknown,
                        to_rule: way.map(|way| one.words(way)),
                        goal,
                    });
                }
            }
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
        let status = if self.shortest { "proved" } else { "not proved" };
        let beside = match self.recorded {
            _ if self.follows => "from where the recording ends".to_owned(),
            Some(recorded) if recorded == count => "as many as the recorded win".to_owned(),
            Some(recorded) => format!("the recorded win has {recorded}"),
            None => "the certified run has no win".to_owned(),
        };
        let title = format!("{}, {status} shortest ({beside})", counted(count, "action"));
        let actions = listed(self.actions.iter().cloned());
        let bound = (self.at_least).map(|least| {
            format!("Proved: the shortest win has between {least} and {count} actions.")
        });
        [Some(title), actions, bound, self.reason.clone()].into_iter().flatten().collect()
    }
}

impl Unsolved {
    fn lines(&self) -> Vec<String> {
        let title = match (self.unsolvable, self.goal) {
            (true, _) => "proved unsolvable",
            (false, Goal::Win) if self.at_least.is_some() => "no win found",
            (false, Goal::Win) => "no win found, and nothing proved",
            (false, Goal::Unknown) if self.to_unknown.is_some() => "the model has a gap",
            (false, Goal::Unknown) => "no step found that the model calls `unknown`",
            (false, Goal::Rule(_)) if self.to_rule.is_some() => {
                "the rule fires on the last of these actions"
            }
            (false, Goal::Rule(_)) => "no step found on which the rule fires",
        };
        let to_rule = self.to_rule.iter().flat_map(|way| listed(way.iter().cloned()));
        let way = self.to_unknown.iter().filter(|_| self.to_rule.is_none()).flat_map(|way| {
            let advice = "To learn more, play these. The model calls the last one `unknown`:";
            [advice.to_owned()].into_iter().chain(listed(way.iter().cloned()))
        });
        let bound =
            (self.at_least).map(|least| format!("Proved: any win has at least {least} actions."));
        [title.to_owned()]
            .into_iter()
            .chain(bound)
            .chain(to_rule)
            .chain(self.reason.clone())
            .chain(way)
            .collect()
    }
}
