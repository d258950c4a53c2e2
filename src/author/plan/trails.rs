//! The actions that led to each position of a search, in eight bytes each.

use crate::play::Action;

#[derive(Default)]
pub struct Trails(Vec<(Trail, Action)>);

/// 0 is the empty one.
#[derive(Clone, Copy, Default)]
pub struct Trail(u32);

impl Trails {
    pub fn then(&mut self, trail: Trail, action: Action) -> Trail {
        self.0.push((trail, action));
        // The limit of memory ends a search long before.
        Trail(u32::try_from(self.0.len()).unwrap_or(0))
    }

    /// Those of the trail, and one more.
    pub fn actions(&self, mut trail: Trail, last: Action) -> Vec<Action> {
        let mut actions = vec![last];
        while let Some(at) = trail.0.checked_sub(1) {
            let (earlier, action) = self.0[at as usize];
            actions.push(action);
            trail = earlier;
        }
        actions.reverse();
        actions
    }
}
