//! Judges an archive's runs by what the real game did with their actions.

use crate::base::{Result, reject, unchecked};
use crate::format::v1::Plan;
use crate::play::{Attempt, Step};

/// The real game's side of a recorded attempt.
pub struct Rerun {
    /// `None` if the archive gives no way to its level.
    pub real: Option<Attempt>,
    /// Whether the game carries state, and the play before may not be the recorded one.
    pub has_other_past: bool,
}

/// Requires that the game `id`, of so many `levels`, repeated every attempt. `reruns` has a list for each run.
pub fn judge(plan: &Plan, id: &str, levels: usize, reruns: &[Vec<Rerun>]) -> Result<()> {
    let mut doubts = Vec::new();
    for &played in &plan.played {
        let (run, attempt) = (&plan.runs[played.run], plan.attempt(played));
        let (rerun, level) = (&reruns[played.run][played.attempt], attempt.level + 1);
        let at = |line, fact: &str| format!("runs/{}:{line}: {fact} level {level}", run.name);
        let Some(real) = &rerun.real else {
            doubts.push(at(attempt.line, "the archive gives no way to reach"));
            continue;
        };
        let stated = run.recording.levels.filter(|&stated| stated != levels);
        let count = stated.map(|_| (attempt.line, "number of levels"));
        let Some((line, what)) = count.or(first_difference(attempt, real)) else { continue };
        let fact = at(line, &format!("the real game gives another {what} in"));
        let excuse = match &run.recording.game_id {
            Some(other) if other.contains('-') && other != id => "the run is of another version",
            _ if count.is_some() => reject!("{fact}: it has {levels}"),
            _ if run.recording.stray_steps > 0 => "its dropped steps could explain that",
            _ if rerun.has_other_past => "play that it does not show could explain that",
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
    let at_first = (recorded.first != real.first).then_some((recorded.line, "first screen"));
    at_first.or_else(|| recorded.steps.iter().enumerate().find_map(differs))
}
