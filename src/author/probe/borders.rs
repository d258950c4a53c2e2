//! Finds where the model starts to treat clicks differently. A hit box that is off by one shows only there.

use fastrand::Rng;

use super::novelty::Past;
use crate::author::running::{Running, State, Tried};
use crate::base::Result;
use crate::play::{Action, Frame};

/// Two clicks side by side, between two of `steps` that differ. Also returns the number of tries.
pub fn find(
    running: &mut Running,
    rng: &mut Rng,
    from: (&State, &Frame),
    past: &Past,
    steps: &[Tried],
) -> Result<(Vec<Tried>, usize)> {
    let mut clicks =
        Vec::from_iter(steps.iter().filter(|it| matches!(it.action, Action::Click { .. })));
    rng.shuffle(&mut clicks);
    // The rarer a sort of click is, the less is known of its outline.
    let like = |one: &Tried| steps.iter().filter(|it| past.sort(it) == past.sort(one)).count();
    let Some(&one) = clicks.iter().take(3).min_by_key(|one| like(one)) else {
        return Ok((Vec::new(), 0));
    };
    let other_sort = clicks.iter().find(|other| past.sort(other) != past.sort(one));
    let Some(&other) = other_sort.or(clicks.iter().find(|other| other.screen != one.screen)) else {
        return Ok((Vec::new(), 0));
    };
    // Where each click moves a thing to a place of its own, only the sort can tell.
    let by_sort = other_sort.is_some() && rng.bool();
    let (mut ends, mut tries) = (vec![one.clone(), other.clone()], 0);
    while let Some(middle) = between(ends[0].action, ends[1].action) {
        let step = running.try_each(from, &[middle])?.remove(0);
        let is_alike = past.sort(&step) == past.sort(one) && (by_sort || step.screen == one.screen);
        ends[usize::from(!is_alike)] = step;
        tries += 1;
    }
    Ok((ends, tries))
}

/// The click halfway between two, unless those are neighbours in a row or a column.
fn between(one: Action, other: Action) -> Option<Action> {
    let (Action::Click { x, y }, Action::Click { x: other_x, y: other_y }) = (one, other) else {
        return None;
    };
    match (x.abs_diff(other_x), y.abs_diff(other_y)) {
        (0, 0 | 1) | (1, 0) => None,
        (1, 1) => Some(Action::Click { x, y: other_y }),
        _ => Some(Action::Click { x: x.midpoint(other_x), y: y.midpoint(other_y) }),
    }
}
