//! Says how far the planner got.

use serde::Serialize;

use crate::author::plan::{Ending, Goal, Plan};
use crate::play::Action;

/// A level for which only the planner was asked.
pub struct Planned {
    /// From 0.
    pub level: usize,
    /// Whether it starts where a recording ends.
    pub follows: bool,
    /// Whether the game is over, so that the plan starts with a RESET.
    pub resets: bool,
    /// Whether actions have been played since the level's first screen.
    pub is_under_way: bool,
    /// Or else why there was no search.
    pub plan: Result<Plan, &'static str>,
    /// The certified win.
    pub recorded: Option<Vec<Action>>,
}

#[derive(Serialize)]
pub struct Search {
    ended: &'static str,
    rough: bool,
    /// Of the model.
    steps: u64,
    seconds: f64,
    #[serde(skip)]
    sentence: String,
}

impl Planned {
    pub fn actions(&self) -> Option<&[Action]> {
        self.plan.as_ref().ok()?.actions.as_deref()
    }

    pub(super) fn words(&self, actions: &[Action]) -> Vec<String> {
        let reset = self.resets.then(|| "RESET".to_owned());
        reset.into_iter().chain(actions.iter().map(Action::to_string)).collect()
    }
}

impl Search {
    pub fn of(plan: &Plan, goal: Goal) -> Self {
        let (steps, seconds) = (plan.steps, (plan.seconds * 100.0).round() / 100.0);
        let wanted = if goal == Goal::Win { "win" } else { "way" };
        let (ended, words) = match (&plan.ending, plan.actions.is_some()) {
            (Ending::Complete, true) => {
                ("complete", format!("tried every position that a shorter {wanted} could pass, which the kernel has not checked"))
            }
            (Ending::Complete, false) => {
                ("complete", "tried every position that it could reach".to_owned())
            }
            (Ending::Merged, _) => (
                "merged",
                "got through, but took positions that differ only in counters for one".to_owned(),
            ),
            (Ending::OutOfTime, _) if plan.is_roughly_through => (
                "time",
                "had no time to tell apart positions that differ only in counters, but otherwise got through".to_owned(),
            ),
            (Ending::OutOfTime, _) => (
                "time",
                "was not through when its time was up; under --no-proof, a longer --timeout or one --level gives it more"
                    .to_owned(),
            ),
            (Ending::OutOfMemory, _) => (
                "memory",
                "was not through when its time was up, and gave up a search for lack of memory; --memory gives it more".to_owned(),
            ),
            (Ending::Stalled, _) => ("stalled", "waited in vain for the model: `step` may loop on some action".to_owned()),
            (Ending::Crashed(message) | Ending::TooDeep(message), _) => ("crashed", format!("was stopped: {message}")),
        };
        let rough = plan.is_final() || plan.is_roughly_through;
        let hinted = match (plan.is_hinted, rough, &plan.ending) {
            (true, true, _) => ", as far as the hints let it",
            (false, false, Ending::OutOfTime) if goal == Goal::Win => {
                ", and hints guide it (`gen-lean guide planning`)"
            }
            _ => "",
        };
        Self {
            ended,
            rough,
            steps,
            seconds,
            sentence: format!("In {steps} steps and {seconds} s, the planner {words}{hinted}."),
        }
    }

    pub(super) fn sentence(&self) -> &str {
        &self.sentence
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn hints_are_suggested_only_to_a_search_for_a_win_that_lacks_them_and_time() {
        let suggests = |ending, is_hinted, goal| {
            let (actions, to_unknown, is_roughly_through, steps, seconds) = Default::default();
            let plan =
                Plan { actions, to_unknown, ending, is_roughly_through, is_hinted, steps, seconds };
            Search::of(&plan, goal).sentence().contains("gen-lean guide planning")
        };
        assert!(suggests(Ending::OutOfTime, false, Goal::Win));
        assert!(!suggests(Ending::OutOfTime, false, Goal::Unknown));
        assert!(!suggests(Ending::OutOfTime, true, Goal::Win));
        assert!(!suggests(Ending::Complete, false, Goal::Win));
    }
}
