//! Counts what the replay saw, as `GenLean.Check.Tally` does.

use super::Replay;
use crate::format::v1::Plan;
use crate::play::Frame;
use crate::verify::Counts;

pub struct Tally {
    pub steps: usize,
    pub covered: usize,
    pub unexplained: usize,
    /// Covered steps whose screen was recorded.
    pub screens: u64,
    pub pixels: u64,
    pub hits: Vec<usize>,
}

impl Replay {
    /// The counts of some parts together.
    pub fn tally(&self, plan: &Plan, parts: impl IntoIterator<Item = usize>) -> Tally {
        let mut tally = Tally {
            steps: 0,
            covered: 0,
            unexplained: 0,
            screens: 0,
            pixels: 0,
            hits: vec![0; self.rules.len()],
        };
        for id in parts {
            let part = &plan.parts[id];
            tally.steps += part.moves.len();
            let seen = self.parts.get(&id).map_or(&[][..], |seen| &seen.steps);
            for (seen, recorded) in seen.iter().zip(&part.moves) {
                tally.covered += 1;
                tally.unexplained += usize::from(seen.fired.is_empty());
                if recorded.screen.is_some() {
                    tally.screens += 1;
                    tally.pixels += self.openings[&part.opening].pixels.min(Frame::PIXELS as u64);
                }
                seen.fired.iter().for_each(|&rule| tally.hits[rule] += 1);
            }
        }
        tally
    }

    /// The counts of all the recorded play, repeats included.
    pub fn counts(&self, plan: &Plan) -> Counts {
        let routes = plan.played.iter().map(|played| &plan.routes[played.route]);
        let tally = self.tally(plan, routes.flat_map(|route| route.parts.iter().copied()));
        Counts {
            hits: self.rules.iter().cloned().zip(tally.hits).collect(),
            uncovered: plan.steps() - tally.covered,
            unexplained: tally.unexplained,
            pixels: tally.pixels,
            ignored: tally.screens * Frame::PIXELS as u64 - tally.pixels,
        }
    }
}
