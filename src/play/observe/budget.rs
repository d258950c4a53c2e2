//! Works out a budget from how fast its bar is spent.

use std::collections::BTreeMap;
use std::fmt;

use serde::Serialize;

use super::{Bar, Level};
use crate::play::Outcome;
use crate::play::footage::Scene;

const LARGEST: usize = 1000;

/// Every budget from `least` to `most` may fit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Budget {
    pub least: usize,
    pub most: usize,
    pub rounding: Rounding,
}

/// As the library's `Rounding` names them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Rounding {
    #[default]
    RoundRemaining,
    RoundSpent,
    CeilRemaining,
    CeilSpent,
}

impl Level<'_> {
    pub fn budget(&self, bar: &Bar) -> Option<Budget> {
        self.rounding.fit(bar, &self.scenes)
    }
}

impl Rounding {
    /// The first that fits most bars, since a game draws all its levels in one way.
    pub(super) fn of(
        levels: &BTreeMap<usize, Vec<&Scene>>,
        bars: &BTreeMap<usize, Vec<Bar>>,
    ) -> Self {
        let fitted = |rounding: &Self| {
            let bars =
                bars.iter().flat_map(|(level, bars)| bars.iter().map(move |bar| (level, bar)));
            bars.filter_map(|(level, bar)| rounding.fit(bar, &levels[level])).count()
        };
        let all = [Self::RoundRemaining, Self::RoundSpent, Self::CeilRemaining, Self::CeilSpent];
        all.into_iter().rev().max_by_key(fitted).unwrap_or_default()
    }

    /// The budgets that draw a bar as recorded, if each action that does not end an attempt costs 1.
    pub(super) fn fit(self, bar: &Bar, scenes: &[&Scene]) -> Option<Budget> {
        let mut seen = BTreeMap::new();
        for scene in scenes.iter().filter(|scene| scene.is_from_start()) {
            let shots = scene.shots.iter().take_while(|shot| shot.outcome == Outcome::GoesOn);
            for (paid, screen) in (1..).zip(shots.flat_map(|shot| &shot.screen)) {
                let spent = bar.spent(screen)?;
                (*seen.entry(paid).or_insert(spent) == spent).then_some(())?;
            }
        }
        let fits = |&total: &usize| {
            let draws = |paid| (paid <= total).then(|| self.spent(bar.length(), paid, total));
            seen.iter().all(|(&paid, &spent)| draws(paid) == Some(spent))
        };
        let mut totals = (1..=LARGEST).filter(fits);
        let least = totals.next()?;
        let most = totals.next_back().unwrap_or(least);
        (most < LARGEST).then_some(Budget { least, most, rounding: self })
    }

    fn spent(self, length: usize, paid: usize, total: usize) -> usize {
        let to_even = |part: usize| {
            let raised = 2 * length * part + total;
            let nearest = raised / (2 * total);
            nearest - usize::from(raised.is_multiple_of(2 * total)) * (nearest % 2)
        };
        match self {
            Self::RoundRemaining => length - to_even(total - paid),
            Self::RoundSpent => to_even(paid),
            Self::CeilRemaining => length * paid / total,
            Self::CeilSpent => (length * paid).div_ceil(total),
        }
    }
}

impl fmt::Display for Rounding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

/// `50`, or `49-51`.
impl fmt::Display for Budget {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.least)?;
        if self.most > self.least { write!(f, "-{}", self.most) } else { Ok(()) }
    }
}

/// One for each level, as in `50, 49-51, ?`, if any is known.
pub fn budgets_in_words(budgets: &[Option<Budget>]) -> Option<String> {
    let word = |budget: &Option<Budget>| budget.map_or_else(|| "?".to_owned(), |it| it.to_string());
    budgets.iter().any(Option::is_some).then(|| Vec::from_iter(budgets.iter().map(word)).join(", "))
}
