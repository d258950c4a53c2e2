//! Says where a model stops short of the record, so that its author knows what to do next.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;

use crate::author::replay::{Replay, StepSeen};
use crate::author::runs::Runs;
use crate::format::v1::{Plan, Played};
use crate::play::pixels::describe;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum GapKind {
    /// `level` gives `none`.
    LeftOut,
    /// `step` gives `unknown`, here or earlier in the attempt.
    Unknown,
    /// The attempt has already left the record.
    Unreached,
    Unexplained,
}

/// All steps of one kind, and the earliest of them on the lowest level.
#[derive(Clone, Serialize)]
pub struct Gap {
    pub kind: GapKind,
    pub steps: usize,
    pub levels: Vec<usize>,
    pub run: String,
    pub line: usize,
    pub action: String,
    #[serde(skip)]
    pub action_in_words: String,
}

/// One gap for each kind of step that is uncovered or unexplained, at its earliest step.
pub fn gaps(runs: &Runs, replay: &Replay) -> Vec<Gap> {
    let plan = &runs.plan;
    let mut found: BTreeMap<GapKind, Vec<(usize, Played, usize)>> = BTreeMap::new();
    for &played in &plan.played {
        let route = &plan.routes[played.route];
        let mut covered = 0;
        for seen in replay.steps(route) {
            if seen.fired.is_empty() {
                let unexplained = found.entry(GapKind::Unexplained).or_default();
                unexplained.push((covered, played, 1));
            }
            covered += 1;
        }
        let kind = match replay.openings.get(&route.opening) {
            None => GapKind::LeftOut,
            Some(_) if disagrees(plan, replay, played) => GapKind::Unreached,
            Some(_) => GapKind::Unknown,
        };
        if covered < route.steps {
            let uncovered = found.entry(kind).or_default();
            uncovered.push((covered, played, route.steps - covered));
        }
    }
    let gap = |(kind, places): (GapKind, Vec<(usize, Played, usize)>)| {
        let level = |played: Played| plan.attempt(played).level + 1;
        let &(index, played, _) = (places.iter()).min_by_key(|place| (level(place.1), place.0))?;
        let step = plan.attempt(played).steps.get(index)?;
        let levels = BTreeSet::from_iter(places.iter().map(|place| level(place.1)));
        Some(Gap {
            kind,
            steps: places.iter().map(|place| place.2).sum(),
            levels: Vec::from_iter(levels),
            run: runs.origin(played).name.clone(),
            line: step.line,
            action: step.action.to_string(),
            action_in_words: describe(step.action),
        })
    };
    found.into_iter().filter_map(gap).collect()
}

/// Whether the replay of an attempt ended at a screen or an outcome that is not the recorded one.
pub fn disagrees(plan: &Plan, replay: &Replay, played: Played) -> bool {
    let route = &plan.routes[played.route];
    let opening = replay.openings.get(&route.opening);
    let mut steps = replay.steps(route).zip(&plan.attempt(played).steps);
    opening.is_some_and(|seen| seen.fault.is_some())
        || steps.any(|(seen, step): (&StepSeen, _)| super::mismatch(seen, step.outcome).is_some())
}
