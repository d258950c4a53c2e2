//! Attempts that no walk would stumble on: other wins, and play at the very end of a budget.

use fastrand::Rng;

use super::walk::Memory;
use crate::author::running::{Opening, Outcome, Running, State};
use crate::base::Result;
use crate::play::Action;

/// No public game has a larger budget.
const LONGEST_WASTE: usize = 700;
/// How far before a loss a win is looked for, beyond the length of its own rest.
const SLACK: usize = 24;
const KEPT_OF_EACH: usize = 3;

pub struct Edges<'a> {
    pub running: &'a mut Running,
    pub memory: &'a mut Memory,
    pub opening: &'a Opening,
    /// The steps that the model may still take.
    pub effort: usize,
}

/// Part of a win, and then a few actions again and again until they lose.
struct Waste {
    losing: Vec<Action>,
    /// The latest win that leaves it, the first try after that, and the steps that the win has to spare.
    last_chance: Option<(Vec<Action>, Vec<Action>, usize)>,
}

impl Edges<'_> {
    /// The most telling first. `wins` gets the other wins that are found.
    pub fn find(&mut self, wins: &mut Vec<Vec<Action>>) -> Result<Vec<Vec<Action>>> {
        let mut shorter = Vec::new();
        let win = wins.first().cloned().unwrap_or_default();
        for left_out in 0..win.len() {
            let rest = [&win[..left_out], &win[left_out + 1..]].concat();
            shorter.extend(self.winning(&self.opening.state, &rest)?);
        }
        shorter.sort_by_key(Vec::len);
        shorter.dedup();

        let mut wastes = Vec::new();
        while self.effort > 0 {
            let win = self.memory.rng.choice(&*wins).cloned().unwrap_or_default();
            wastes.extend(self.waste(&win, wins)?);
        }
        let mut late = Vec::from_iter(wastes.iter().filter_map(|waste| waste.last_chance.clone()));
        // One for each amount to spare, since a waste of two steps can jump over the last move.
        late.sort_by_key(|(win, _, spare)| (*spare, win.len()));
        late.dedup_by_key(|(_, _, spare)| *spare);
        // The longest loss is the likeliest to be the budget's.
        let losing = wastes.into_iter().map(|waste| waste.losing).max_by_key(Vec::len);
        let mut late =
            late.into_iter().take(KEPT_OF_EACH).flat_map(|(win, too_late, _)| [win, too_late]);
        let mut all = Vec::from_iter(late.by_ref().take(2).chain(losing));
        all.extend(shorter.into_iter().take(KEPT_OF_EACH).chain(late));
        Ok(all)
    }

    fn waste(&mut self, win: &[Action], wins: &mut Vec<Vec<Action>>) -> Result<Option<Waste>> {
        let (rng, last) = (&mut self.memory.rng, win.len().saturating_sub(1));
        let cut = [0, last, last, rng.usize(..=last)][rng.usize(..4)];
        let (head, rest) = win.split_at(cut);
        let tried = self.running.try_along(self.opening.place(), head)?;
        self.effort = self.effort.saturating_sub(5 * head.len() + 100);
        let from = tried.last().map_or(self.opening.place(), |step| step.place());
        if from.0.outcome() != Outcome::Ok {
            return Ok(None);
        }
        let actions = self.memory.moves.sample(rng, from.1, head);
        let mut steps = self.running.try_each(from, &actions)?;
        steps.retain(|step| step.outcome() == Outcome::Ok && !step.stayed);
        let Some(first) = rng.choice(&steps) else { return Ok(None) };
        let mut cycle = vec![first.action];
        if rng.bool() {
            // The second action is the one that best undoes the first.
            let more = [actions, self.memory.moves.sample(rng, &first.screen, &cycle)].concat();
            let seconds = self.running.try_each(first.place(), &more)?;
            let differing = |screen: &crate::play::Frame| {
                screen.pixels().iter().zip(from.1.pixels()).filter(|(new, old)| new != old).count()
            };
            let seconds = seconds.iter().filter(|it| it.outcome() == Outcome::Ok && !it.stayed);
            cycle
                .extend(seconds.min_by_key(|step| differing(&step.screen)).map(|step| step.action));
        }
        let wasted = Vec::from_iter(cycle.iter().copied().cycle().take(LONGEST_WASTE));
        let states = self.along(from.0, &wasted)?;
        if states.last().is_none_or(|state| state.outcome() != Outcome::Lost) {
            return Ok(None);
        }
        let padded = |count: usize| [head, &wasted[..count], rest].concat();
        let mut wins_after = |count: usize| Ok(self.winning(&states[count - 1], rest)?.is_some());
        let counts = 1..states.len();
        let early = first_that(counts.clone().take(SLACK), &mut wins_after)?;
        wins.extend(early.map(padded));
        let latest = first_that(counts.rev().take(rest.len() + SLACK), &mut wins_after)?;
        let last_chance = latest.map(|count| {
            let period = early.unwrap_or(cycle.len());
            let spare = (states.len() + win.len()).saturating_sub(count + rest.len());
            (padded(count), padded((count + period).min(LONGEST_WASTE)), spare)
        });
        Ok(Some(Waste { losing: [head, &wasted[..states.len()]].concat(), last_chance }))
    }

    /// The actions up to their win.
    fn winning(&mut self, from: &State, actions: &[Action]) -> Result<Option<Vec<Action>>> {
        let states = self.along(from, actions)?;
        let has_won = states.last().is_some_and(|state| state.outcome() == Outcome::Won);
        Ok(has_won.then(|| actions[..states.len()].to_vec()))
    }

    fn along(&mut self, from: &State, actions: &[Action]) -> Result<Vec<State>> {
        let states = self.running.step_along(from, actions)?;
        self.effort = self.effort.saturating_sub(states.len() + 1);
        Ok(states)
    }
}

fn first_that(
    counts: impl Iterator<Item = usize>,
    holds: &mut impl FnMut(usize) -> Result<bool>,
) -> Result<Option<usize>> {
    for count in counts {
        if holds(count)? {
            return Ok(Some(count));
        }
    }
    Ok(None)
}

/// A win with one action left out, moved, or put in. It ends near a win, where a wrong test for one shows.
pub fn varied(rng: &mut Rng, win: &[Action], others: &[Action]) -> Vec<Action> {
    let (mut actions, at) = (win.to_vec(), rng.usize(..win.len()));
    match (rng.u8(..4), rng.choice(others)) {
        (0, _) | (_, None) => drop(actions.remove(at)),
        (1, _) => {
            let moved = actions.remove(at);
            actions.insert(rng.usize(..win.len()), moved);
        }
        (2, Some(&other)) => actions.insert(at, other),
        (_, Some(&other)) => actions.insert(win.len() - 1, other),
    }
    actions
}
