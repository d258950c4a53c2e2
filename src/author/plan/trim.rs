//! Shortens the best plan by leaving actions out of it.

use super::lane::Lane;
use super::machine::{Searched, Slot};
use crate::play::Action;

/// Trying every two actions takes cubic time.
const LONGEST_FOR_PAIRS: usize = 48;

impl Lane<'_> {
    pub fn trim(&mut self) -> Searched<()> {
        self.machine.begin()?;
        let Some(mut plan) = self.machine.best.plan() else { return Ok(()) };
        // Short stretches in a long plan take quadratic time, and are left to the sweeps.
        for gap in [64, 32, 16, 8, 6, 4, 3, 2, 1]
            .into_iter()
            .filter(|&gap| plan.len() / gap < 400)
            .collect::<Vec<_>>()
        {
            self.leave_out(&mut plan, |rest| Vec::from_iter(rest.get(gap..).map(<[_]>::to_vec)))?;
        }
        if plan.len() <= LONGEST_FOR_PAIRS {
            let without =
                |rest: &[Action], second: usize| [&rest[1..second], &rest[second + 1..]].concat();
            self.leave_out(&mut plan, |rest| {
                (2..rest.len()).map(|second| without(rest, second)).collect()
            })?;
        }
        Ok(())
    }

    /// Goes along the plan, and tries at each position what `shorter` makes of the rest.
    fn leave_out(
        &mut self,
        plan: &mut Vec<Action>,
        shorter: impl Fn(&[Action]) -> Vec<Vec<Action>>,
    ) -> Searched<()> {
        let (mut here, mut done) = (Slot::ROOT, 0);
        'along: while done < plan.len() {
            for rest in shorter(&plan[done..]) {
                let (outcome, length) = self.try_out(here, &rest)?;
                if outcome == self.machine.best.goal.outcome() {
                    *plan = [&plan[..done], &rest[..length]].concat();
                    self.offer(plan)?;
                    continue 'along;
                }
            }
            let Some(&(next, _)) = self.play(here, &plan[done..=done])?.passed.first() else {
                break;
            };
            self.machine.free(std::mem::replace(&mut here, next));
            done += 1;
        }
        Ok(())
    }
}
