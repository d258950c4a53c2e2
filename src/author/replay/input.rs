//! The files that `lean/GenLean/Replay/Pixels.lean` reads. Literals would take Lean far longer.

use crate::format::v1::Plan;

/// Fewer steps than this take less time than starting another process.
const SMALLEST_SHARE: usize = 200;

/// Deals the levels out to at most `jobs` processes.
pub fn shares(plan: &Plan, jobs: usize) -> Vec<String> {
    let mut openings: Vec<(usize, usize)> = (plan.openings.iter().enumerate())
        .map(|(id, opening)| {
            let parts = &plan.parts[opening.parts.clone()];
            (parts.iter().map(|part| part.moves.len()).sum(), id)
        })
        .collect();
    openings.sort_unstable();
    let steps: usize = openings.iter().map(|&(steps, _)| steps).sum();
    let count = (steps / SMALLEST_SHARE).min(jobs).min(openings.len()).max(1);
    let mut shares = vec![(0, String::new()); count];
    for &(steps, id) in openings.iter().rev() {
        if let Some((load, text)) = shares.iter_mut().min_by_key(|(load, _)| *load) {
            *load += steps;
            *text += &lines(plan, id);
        }
    }
    shares.into_iter().map(|(_, text)| text).collect()
}

fn lines(plan: &Plan, id: usize) -> String {
    let opening = &plan.openings[id];
    let mut text = format!("0 {id} {} {}\n", opening.level, plan.first(opening));
    for id in opening.parts.clone() {
        let part = &plan.parts[id];
        let (continues, steps) = (u8::from(part.continues), plan.packed(part).join(" "));
        text += &format!("1 {id} {} {continues} {steps}\n", part.ancestors);
    }
    text
}
