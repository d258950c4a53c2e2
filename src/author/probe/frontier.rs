//! Steps that the model has tried and the real game has not, the most promising first.

use std::cmp::Ordering;
use std::collections::BinaryHeap;
use std::sync::Arc;

use super::novelty::{Novelty, Rarest};
use crate::author::running::Outcome;
use crate::play::Action;

const MOST_KEPT: usize = 40_000;
/// A step below this score is not worth going back for.
const LEAST_SCORE: f32 = 3.0;
/// To repeat so many steps halves a lead's worth.
const HALVING_DEPTH: f32 = 30.0;
/// A step that ends its attempt leads to no others.
const ENDING: f32 = 0.4;

#[derive(Default)]
pub struct Frontier(BinaryHeap<Lead>);

/// A step that could have been taken `depth` steps into an attempt.
pub struct Branch {
    pub depth: usize,
    pub action: Action,
    pub rarest: Rarest,
    pub outcome: Outcome,
}

struct Lead {
    /// When it was last looked at. It can only have fallen since.
    worth: f32,
    attempt: Arc<[Action]>,
    branch: Branch,
}

impl Frontier {
    pub fn add(&mut self, novelty: &Novelty, attempt: &[Action], branches: Vec<Branch>) {
        let attempt = Arc::<[Action]>::from(attempt);
        for branch in branches.into_iter().filter(|branch| branch.depth <= attempt.len()) {
            if let Some(worth) = branch.worth(novelty) {
                self.0.push(Lead { worth, attempt: Arc::clone(&attempt), branch });
            }
        }
        if self.0.len() > MOST_KEPT {
            let mut leads = std::mem::take(&mut self.0).into_sorted_vec();
            self.0 = leads.split_off(leads.len() - MOST_KEPT / 2).into();
        }
    }

    /// The actions of the best lead, which then counts as tried.
    pub fn take(&mut self, novelty: &mut Novelty, may_win: bool) -> Option<Vec<Action>> {
        let (mut put_off, mut best) = (Vec::new(), None);
        while let Some(lead) = self.0.pop() {
            match lead.branch.worth(novelty) {
                None => {}
                Some(worth) if worth < lead.worth => self.0.push(Lead { worth, ..lead }),
                Some(_) if lead.branch.outcome == Outcome::Won && !may_win => put_off.push(lead),
                Some(_) => {
                    novelty.spend(&lead.branch.rarest);
                    best =
                        Some([&lead.attempt[..lead.branch.depth], &[lead.branch.action]].concat());
                    break;
                }
            }
        }
        self.0.extend(put_off);
        best
    }
}

impl Branch {
    fn worth(&self, novelty: &Novelty) -> Option<f32> {
        let score = novelty.score(&self.rarest);
        let ending = if self.outcome == Outcome::Ok { 1.0 } else { ENDING };
        (score >= LEAST_SCORE).then(|| ending * score / (1.0 + self.depth as f32 / HALVING_DEPTH))
    }
}

impl Ord for Lead {
    fn cmp(&self, other: &Self) -> Ordering {
        self.worth.total_cmp(&other.worth)
    }
}

impl PartialOrd for Lead {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Lead {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Lead {}
