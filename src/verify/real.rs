//! Judges an archive's runs by what the real game did with their actions.

use crate::base::{Result, reject, unchecked};
use crate::format::v1::Plan;
use crate::play::{Attempt, Step};

/// The real game's side of a recorded attempt.
pub struct Rerun {
    /// `None` if the archive gives no way to its level.
    pub real: Option<Attempt>,
    /// Whether the play before it may not be the one that was recorded.
    pub has_other_past: bool,
}

/// Requires that the game `id` repeated every attempt. `reruns` has a list for each run.
pub fn judge(plan: &Plan, id: &str, reruns: &[Vec<Rerun>]) -> Result<()> {
    let mut doubts = Vec::new();
    for &played in &plan.played {
        let (run, attempt) = (&plan.runs[played.run], plan.attempt(played));
        let (name, level, rerun) =
            (&run.name, attempt.level + 1, &reruns[played.run][played.attempt]);
        let Some(real) = &rerun.real else {
            let line = attempt.line;
            doubts.push(format!(
                "runs/{name}:{line}: the archive gives no way to reach level {level}"
            ));
            continue;
        };
        let Some((line, what)) = first_difference(attempt, real) else { continue };
        let fact =
            format!("runs/{name}:{line}: the real game gives another {what}, in level {level}");
        // A game can carry state from one attempt to the next, as sc25 does.
        let excuse = match &run.recording.game_id {
            Some(other) if other.contains('-') && other != id => "the run is of another version",
            _ if run.recording.stray_steps > 0 => "steps that the run dropped could explain that",
            _ if rerun.has_other_past => "play that the run does not show could explain that",
            _ => reject!("{fact}, so this is no recording of {id}"),
        };
        doubts.push(format!("{fact}; {excuse}"));
    }
    match (doubts.len(), &doubts[..doubts.len().min(20)]) {
        (0, _) => Ok(()),
        (count, first) => {
            unchecked!("attempts that {id} did not confirm: {count}\n{}", first.join("\n"))
        }
    }
}

/// The recorded line, and what differs there. A clearing step may have been recorded without its board.
pub fn first_difference(recorded: &Attempt, real: &Attempt) -> Option<(usize, &'static str)> {
    let differs = |(at, step): (usize, &Step)| match real.steps.get(at) {
        Some(it) if (it.action, it.outcome) != (step.action, step.outcome) => {
            Some((step.line, "outcome"))
        }
        Some(it) if step.screen.is_none() || it.screen == step.screen => None,
        _ => Some((step.line, "screen")),
    };
    let opens_alike = (recorded.level, &recorded.first) == (real.level, &real.first);
    let at_first = (!opens_alike).then_some((recorded.line, "first screen"));
    at_first.or_else(|| recorded.steps.iter().enumerate().find_map(differs))
}
