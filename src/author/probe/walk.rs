//! One attempt as it is planned in the model: given actions first, and then the newest step at each turn.

use fastrand::Rng;

use super::frontier::Branch;
use super::moves::Moves;
use super::novelty::{Novelty, Past, Setting};
use crate::author::running::{Opening, Outcome, Running, State, Tried};
use crate::base::Result;
use crate::play::{Action, Frame};

/// A step below this score shows nothing new.
const DULL: f32 = 2.5;
const MOST_DULL_STEPS: usize = 8;
/// The share of positions at which a border between clicks is looked for.
const BORDERS: f32 = 0.4;
/// An ending is put off for a step that goes on, since the frontier can come back to it.
const ENDING: f32 = 0.1;

/// What all the walks of a level share.
pub struct Memory {
    pub rng: Rng,
    pub novelty: Novelty,
    pub moves: Moves,
}

pub struct Walk<'a> {
    pub running: &'a mut Running,
    pub memory: &'a mut Memory,
    opening: &'a Opening,
    past: Past,
    pub steps: Vec<Tried>,
    pub actions: Vec<Action>,
    /// The steps that were passed by.
    pub branches: Vec<Branch>,
}

struct Choice {
    step: Tried,
    setting: Setting,
    score: f32,
}

impl<'a> Walk<'a> {
    pub fn new(running: &'a mut Running, memory: &'a mut Memory, opening: &'a Opening) -> Self {
        let (past, (steps, actions, branches)) = (Past::at(&opening.screen), Default::default());
        Self { running, memory, opening, past, steps, actions, branches }
    }

    pub fn goes_on(&self) -> bool {
        self.steps.last().is_none_or(|step| step.outcome() == Outcome::Ok)
    }

    /// Takes these actions, of which the first `known` have been tried in the real game before.
    pub fn follow(&mut self, actions: &[Action], known: usize) -> Result<()> {
        if self.goes_on() {
            let (state, screen) = self.place();
            for (at, step) in
                (self.running.try_along((&state, &screen), actions)?).into_iter().enumerate()
            {
                let setting = self.setting_of(step.action);
                self.take(step, (at >= known).then_some(setting));
            }
        }
        Ok(())
    }

    /// As `follow`, and looks round before each step.
    pub fn follow_slowly(&mut self, actions: &[Action]) -> Result<()> {
        for &action in actions {
            if self.goes_on() {
                self.look_round()?;
                self.follow(&[action], 0)?;
            }
        }
        Ok(())
    }

    /// Goes on until the attempt ends, has `length` steps, or finds nothing new.
    pub fn explore(&mut self, length: usize, may_win: bool) -> Result<()> {
        let mut dull = 0;
        while self.goes_on() && self.steps.len() < length && dull < MOST_DULL_STEPS {
            let (choices, rng) = (self.look_round()?, &mut self.memory.rng);
            let allowed =
                choices.into_iter().filter(|it| may_win || it.step.outcome() != Outcome::Won);
            let liked = allowed.map(|choice| {
                let ending = if choice.step.outcome() == Outcome::Ok { 1.0 } else { ENDING };
                let moving = if choice.step.stayed { 0.0 } else { 0.5 };
                ((choice.score + moving) * ending * (0.5 + rng.f32()), choice)
            });
            let Some((_, best)) = liked.max_by(|a, b| a.0.total_cmp(&b.0)) else { break };
            dull = if best.score < DULL { dull + 1 } else { 0 };
            self.take(best.step, Some(best.setting));
        }
        Ok(())
    }

    /// Repeats one action while it changes the world, which empties a history or fills a counter.
    pub fn insist(&mut self, times: usize) -> Result<()> {
        let (state, screen) = self.place();
        if self.goes_on() {
            let actions = self.memory.moves.sample(&mut self.memory.rng, &screen, &self.actions);
            let mut steps = self.running.try_each((&state, &screen), &actions)?;
            steps.retain(|step| step.outcome() == Outcome::Ok && !step.stayed);
            if let Some(step) = self.memory.rng.choice(steps) {
                let all = self.running.try_along((&state, &screen), &vec![step.action; times])?;
                let moving = all.iter().take_while(|step| !step.stayed).count();
                for step in all.into_iter().take(moving + 1) {
                    let setting = self.setting_of(step.action);
                    self.take(step, Some(setting));
                }
            }
        }
        Ok(())
    }

    fn place(&self) -> (State, Frame) {
        let (state, screen) = self.steps.last().map_or(self.opening.place(), Tried::place);
        (state.clone(), screen.clone())
    }

    fn setting_of(&self, action: Action) -> Setting {
        Setting { is_unoffered: !self.memory.moves.offers(action), ..Setting::default() }
    }

    /// With a setting, the step counts as tried.
    fn take(&mut self, step: Tried, setting: Option<Setting>) {
        if let Some(setting) = setting {
            self.memory.novelty.learn(&self.past, &step, setting);
            self.note(&step);
        }
        self.past.add(&step);
        self.actions.push(step.action);
        self.steps.push(step);
    }

    fn note(&mut self, step: &Tried) {
        if !step.stayed && matches!(step.action, Action::Click { .. }) {
            let effect = self.past.sort(step) ^ self.past.changed_tiles(step);
            self.memory.moves.note(step.action, effect);
        }
    }

    /// Tries a sample of actions, and keeps each as a branch.
    fn look_round(&mut self) -> Result<Vec<Choice>> {
        let (state, screen) = self.place();
        let actions = self.memory.moves.sample(&mut self.memory.rng, &screen, &self.actions);
        let mut steps = self.running.try_each((&state, &screen), &actions)?;
        let sampled = steps.len();
        if self.memory.rng.f32() < BORDERS {
            let border = self.border((&state, &screen), &steps)?;
            steps.extend(border.into_iter().flatten());
        }
        let can = |outcome| steps.iter().any(|step| step.outcome() == outcome);
        let (could_lose, could_win) = (can(Outcome::Lost), can(Outcome::Won));
        let choose = |(at, step): (usize, Tried)| {
            let is_on_border = at >= sampled;
            let setting =
                Setting { could_lose, could_win, is_on_border, ..self.setting_of(step.action) };
            let rarest = self.memory.novelty.rarest(&self.past, &step, setting);
            let (depth, wins) = (self.steps.len(), step.outcome() == Outcome::Won);
            self.branches.push(Branch { depth, action: step.action, rarest, wins });
            self.note(&step);
            Choice { score: self.memory.novelty.score(&rarest), step, setting }
        };
        Ok(steps.into_iter().enumerate().map(choose).collect())
    }

    /// Two clicks side by side that the model treats differently, between two such of `steps`.
    fn border(&mut self, from: (&State, &Frame), steps: &[Tried]) -> Result<Option<[Tried; 2]>> {
        let clicks = steps.iter().filter(|step| matches!(step.action, Action::Click { .. }));
        let (mut clicks, past) = (Vec::from_iter(clicks), &self.past);
        self.memory.rng.shuffle(&mut clicks);
        // The rarer a sort of click is, the less is known of its outline.
        let like = |one: &Tried| steps.iter().filter(|it| past.sort(it) == past.sort(one)).count();
        let Some(&one) = clicks.iter().take(3).min_by_key(|one| like(one)) else { return Ok(None) };
        let other_sort = clicks.iter().find(|other| past.sort(other) != past.sort(one));
        let Some(&other) = other_sort.or(clicks.iter().find(|other| other.screen != one.screen))
        else {
            return Ok(None);
        };
        // Where clicks differ by their sort alone, as when each moves a thing to its own place, that decides.
        let by_sort = other_sort.is_some() && self.memory.rng.bool();
        let mut ends = [one.clone(), other.clone()];
        while let Some(middle) = between(ends[0].action, ends[1].action) {
            let step = self.running.try_each(from, &[middle])?.remove(0);
            let is_alike =
                past.sort(&step) == past.sort(one) && (by_sort || step.screen == one.screen);
            ends[usize::from(!is_alike)] = step;
        }
        Ok(Some(ends))
    }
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
