//! The actions of each level's best win in an archive, beside those that people take.

use std::num::NonZero;

use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;

use crate::author::replay::Replay;
use crate::author::solve::drawing::shortest_of;
use crate::format::v1::Plan;
use crate::model::Manifest;
use crate::verify::Claims;

/// In order of level.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Score(pub Vec<Win>);

#[skip_serializing_none]
#[derive(Clone, Serialize, Deserialize)]
pub struct Win {
    /// From 1.
    pub level: usize,
    pub actions: u32,
    /// Whether the kernel has proved that no win is shorter.
    pub shortest: bool,
    pub human_baseline: Option<NonZero<u32>>,
}

impl Score {
    pub fn new(manifest: &Manifest, plan: &Plan, replay: &Replay, proved: Option<&Claims>) -> Self {
        let certified = replay.wins(plan).into_iter().map(|win| plan.attempt(plan.wins[win]));
        let wins = certified.map(|attempt| {
            let shortest = proved.and_then(|claims| shortest_of(claims, attempt.level));
            let actions = shortest.map_or(attempt.steps.len(), <[_]>::len);
            Win {
                level: attempt.level + 1,
                actions: actions.try_into().unwrap_or(u32::MAX),
                shortest: shortest.is_some(),
                human_baseline: manifest.human_baseline.get(attempt.level).copied(),
            }
        });
        Self(wins.collect())
    }

    /// `level` counts from 1.
    pub fn of(&self, level: usize) -> Option<&Win> {
        self.0.iter().find(|win| win.level == level)
    }

    pub fn actions(&self) -> u64 {
        self.0.iter().map(|win| u64::from(win.actions)).sum()
    }

    /// For just the levels that are won, and only if it is known for each of them.
    pub fn human_baseline(&self) -> Option<u64> {
        let each = self.0.iter().map(|win| Some(u64::from(win.human_baseline?.get())));
        each.sum::<Option<u64>>().filter(|&sum| sum > 0)
    }

    /// The number of wins that are proved shortest.
    pub fn shortest(&self) -> usize {
        self.0.iter().filter(|win| win.shortest).count()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_baseline_that_lacks_a_won_level_is_no_comparison() {
        let win = |human| Win {
            level: 1,
            actions: 5,
            shortest: false,
            human_baseline: NonZero::new(human),
        };
        assert_eq!(Score(vec![win(7), win(9)]).human_baseline(), Some(16));
        assert_eq!(Score(vec![win(7), win(0)]).human_baseline(), None);
        assert_eq!(Score::default().human_baseline(), None);
    }
}
