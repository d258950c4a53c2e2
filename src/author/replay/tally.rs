//! Counts what the replay saw, as `GenLean.Check.score` does.

use std::ops::Range;

use super::Replay;
use crate::format::v1::Plan;
use crate::play::{Frame, Outcome};
use crate::verify::Counts;

#[derive(Default)]
pub struct Tally {
    covered: usize,
    clears: usize,
    /// Covered steps whose screen was recorded.
    screens: usize,
    unexplained: usize,
    hits: Vec<usize>,
    pixels: u64,
}

impl Tally {
    /// The one number that the kernel adds up, in which each count has eight hexadecimal digits.
    pub fn numeral(&self) -> String {
        let counts = [self.covered, self.clears, self.screens, self.unexplained];
        let digits = counts.iter().chain(&self.hits).rev().map(|count| format!("{count:08x}"));
        format!("0x{:x}{}", self.pixels, String::from_iter(digits))
    }
}

impl Replay {
    /// The counts of some steps of some parts together.
    pub fn tally(
        &self,
        plan: &Plan,
        parts: impl IntoIterator<Item = usize>,
        steps: Range<usize>,
    ) -> Tally {
        let mut tally = Tally { hits: vec![0; self.rules.len()], ..Tally::default() };
        for id in parts {
            let part = &plan.parts[id];
            let seen = self.parts.get(&id).map_or(&[][..], |seen| &seen.steps);
            for (seen, recorded) in seen.iter().zip(&part.moves).take(steps.end).skip(steps.start) {
                tally.covered += 1;
                tally.clears += usize::from(recorded.outcome == Outcome::Won);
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
        let parts = routes.flat_map(|route| route.parts.iter().copied());
        let tally = self.tally(plan, parts, 0..usize::MAX);
        Counts {
            hits: self.rules.iter().cloned().zip(tally.hits).collect(),
            uncovered: plan.steps() - tally.covered,
            unexplained: tally.unexplained,
            pixels: tally.pixels,
            ignored: (tally.screens * Frame::PIXELS) as u64 - tally.pixels,
        }
    }
}
