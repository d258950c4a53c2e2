//! The clicks worth trying: one for each different result, as far as scans of all 4,096 have shown.

use std::collections::BTreeMap;

use fastrand::Rng;
use rustc_hash::FxHashSet;

use crate::play::Action;

/// With more clicks than this, a search that is to get deep tries only some.
const MANY: usize = 320;

/// Which clicks a search tries in each position.
#[derive(Clone, Copy, PartialEq)]
pub enum Reach {
    Learned,
    /// Those of a lattice with this gap, laid at random. It hits everything that is so wide.
    Lattice(u8),
    /// Each position is scanned.
    Every,
}

#[derive(Clone, Default)]
pub struct Clicks {
    pub learned: Vec<Action>,
    known: FxHashSet<Action>,
    /// Whether clicks were taken for one although their results differ, in a counter.
    pub are_merged: bool,
}

impl Clicks {
    pub fn are_many(&self) -> bool {
        self.learned.len() > MANY
    }

    /// Takes in the results of some clicks in one position: an exact hash, and one without the counters.
    pub fn learn(&mut self, results: &[(Action, [u64; 2])]) {
        let [exact, rough] = [0, 1].map(|grain| {
            let mut alike: BTreeMap<u64, Vec<Action>> = BTreeMap::new();
            results
                .iter()
                .for_each(|(click, hashes)| alike.entry(hashes[grain]).or_default().push(*click));
            alike
        });
        // An undo stack may hold the very pixel. But a list that grows may also be a code that is typed.
        let merges = exact.len() > MANY && rough.len() < exact.len();
        self.are_merged |= merges;
        let alike = if merges { rough } else { exact };
        let unmet =
            alike.values().filter(|clicks| !clicks.iter().any(|click| self.known.contains(click)));
        let mut new = Vec::from_iter(unmet.filter_map(|clicks| middle(clicks)));
        new.sort_by_key(|&click| place(click));
        self.known.extend(&new);
        self.learned.extend(new);
    }
}

pub fn every() -> impl Iterator<Item = Action> {
    (0..64).flat_map(|y| (0..64).map(move |x| Action::Click { x, y }))
}

pub fn lattice(gap: u8, rng: &mut Rng) -> Vec<Action> {
    let [columns, rows] = [(); 2].map(|()| (rng.u8(..gap)..64).step_by(gap.into()));
    let mut clicks =
        Vec::from_iter(rows.flat_map(|y| columns.clone().map(move |x| Action::Click { x, y })));
    rng.shuffle(&mut clicks);
    clicks
}

fn place(click: Action) -> [usize; 2] {
    if let Action::Click { x, y } = click { [y.into(), x.into()] } else { [0; 2] }
}

/// The click nearest to the centre of some. If the model has an edge wrong, that one still hits.
fn middle(clicks: &[Action]) -> Option<Action> {
    let centre = [0, 1]
        .map(|axis| clicks.iter().map(|&click| place(click)[axis]).sum::<usize>() / clicks.len());
    let distance = |&click: &Action| {
        place(click).iter().zip(centre).map(|(a, b)| a.abs_diff(b).pow(2)).sum::<usize>()
    };
    clicks.iter().copied().min_by_key(distance)
}

#[cfg(test)]
mod tests {
    use super::super::counters::mixed;
    use super::*;

    /// A scan with buttons of 5 x 5 pixels at these columns, each with a result of its own.
    fn scan(columns: &[usize], hashes: fn(usize, Action) -> [u64; 2]) -> Vec<(Action, [u64; 2])> {
        let result = |click| {
            let [y, x] = place(click);
            let hit = columns.iter().find(|&&left| (left..left + 5).contains(&x) && y < 5)?;
            Some((click, hashes(*hit, click)))
        };
        every().filter_map(result).collect()
    }

    #[test]
    fn clicks_that_differ_only_in_a_counter_are_merged_only_if_they_are_many() {
        let (mut clicks, columns) = (Clicks::default(), Vec::from_iter((0..60).step_by(5)));
        clicks.learn(&scan(&columns, |left, _| [left as u64, 0]));
        assert_eq!((clicks.learned.len(), clicks.are_merged), (12, false));
        clicks.learn(&Vec::from_iter(every().map(|click| (click, [mixed(click), 0]))));
        assert_eq!((clicks.learned.len(), clicks.are_merged), (12, true));
    }

    #[test]
    fn each_button_gets_one_click_in_its_middle_until_it_moves_away_from_that() {
        let mut clicks = Clicks::default();
        clicks.learn(&scan(&[10, 20], |left, _| [left as u64; 2]));
        clicks.learn(&scan(&[11, 20], |left, _| [left as u64; 2]));
        clicks.learn(&scan(&[10, 30], |left, _| [left as u64; 2]));
        assert_eq!(clicks.learned, [12, 22, 32].map(|x| Action::Click { x, y: 2 }));
    }
}
