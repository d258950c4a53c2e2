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
        let (rerun, level) = (&reruns[played.run][played.attempt], attempt.level + 1);
        let at =
            |line: usize, fact: &str| format!("runs/{}:{line}: {fact} level {level}", run.name);
        let Some(real) = &rerun.real else {
            doubts.push(at(attempt.line, "the archive gives no way to reach"));
            continue;
        };
        let Some((line, what)) = first_difference(attempt, real) else { continue };
        let fact = at(line, &format!("the real game gives another {what} in"));
        // A game can carry state from one attempt to the next, as sc25 does.
        let excuse = match &run.recording.game_id {
            Some(other) if other.contains('-') && other != id => "the run is of another version",
            _ if run.recording.stray_steps > 0 => "steps that the run dropped could explain that",
            _ if rerun.has_other_past => "play that the run does not show could explain that",
            _ => reject!("{fact}, so this is no recording of {id}"),
        };
        doubts.push(format!("{fact}; {excuse}"));
    }
    let (count, first) = (doubts.len(), doubts[..doubts.len().min(20)].join("\n"));
    if count > 0 {
        unchecked!("attempts that the real game did not confirm: {count}\n{first}");
    }
    Ok(())
}

/// The recorded line, and what differs there. A clearing step may have been recorded without its board.
pub fn first_difference(recorded: &Attempt, real: &Attempt) -> Option<(usize, &'static str)> {
    let differs = |(at, step): (usize, &Step)| match real.steps.get(at) {
        Some(it) if it.outcome != step.outcome => Some((step.line, "outcome")),
        Some(it) if step.screen.is_none() || it.screen == step.screen => None,
        _ => Some((step.line, "screen")),
    };
    let opens_alike = (recorded.level, &recorded.first) == (real.level, &real.first);
    let at_first = (!opens_alike).then_some((recorded.line, "first screen"));
    at_first.or_else(|| recorded.steps.iter().enumerate().find_map(differs))
}
