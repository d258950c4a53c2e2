//! One attempt as it is planned in the model: given actions first, and then the newest step at each turn.

use super::borders;
use super::frontier::Branch;
use super::memory::Memory;
use super::novelty::{Past, Rarest, Setting};
use crate::author::real::chance::{self, CLICK};
use crate::author::running::{Opening, Outcome, Running, State, Tried};
use crate::base::Result;
use crate::play::{Action, Frame};

/// A step below this score shows nothing new.
const DULL: f32 = 2.5;
const MOST_DULL_STEPS: usize = 8;
/// The share of positions at which a border between clicks is looked for.
const BORDERS: f32 = 0.5;
/// An ending is put off for a step that goes on, since the frontier can come back to it.
const ENDING: f32 = 0.1;
/// A step that changes little, such as a bump, goes first, since the others can still follow it.
const STAYING: f32 = 3.0;
/// The steps that the model may try for each real one. Some models are no faster than their game.
const TRIES_PER_STEP: usize = 3;
/// Without credit, only so many clicks are tried at a position.
const FEW_CLICKS: usize = 2;
/// Of the steps at a position that change nothing, so many are taken at most.
const MOST_IDLE: usize = 2;
/// The share of positions at which a phrase of recorded play is tried.
const QUOTING: f32 = 0.2;

pub struct Walk<'a> {
    running: &'a mut Running,
    pub memory: &'a mut Memory,
    opening: &'a Opening,
    pub past: Past,
    pub steps: Vec<Tried>,
    pub actions: Vec<Action>,
    /// The steps that were passed by.
    pub branches: Vec<Branch>,
}

#[derive(Clone, Copy, PartialEq)]
enum Look {
    /// With few clicks.
    Quick,
    Wide,
    /// With a search for a border too.
    Thorough,
}

struct Choice {
    step: Tried,
    setting: Setting,
    rarest: Rarest,
}

impl<'a> Walk<'a> {
    pub fn new(running: &'a mut Running, memory: &'a mut Memory, opening: &'a Opening) -> Self {
        let (past, (steps, actions, branches)) = (Past::at(&opening.screen), Default::default());
        Self { running, memory, opening, past, steps, actions, branches }
    }

    /// Takes these actions, of which the first `known` have been tried in the real game before.
    pub fn follow(&mut self, actions: &[Action], known: usize) -> Result<()> {
        let (taken, all) = (self.steps.len(), [&self.actions, actions].concat());
        let steps = self.memory.recall(self.running, self.opening, &all)?;
        for (at, step) in steps.into_iter().skip(taken).enumerate() {
            let setting = self.setting_of(step.action);
            self.take(step, (at >= known).then_some(setting));
        }
        Ok(())
    }

    /// As `follow`, and looks all round before each step.
    pub fn follow_slowly(&mut self, actions: &[Action]) -> Result<()> {
        for &action in actions {
            if self.goes_on() {
                self.look_round(Look::Thorough)?;
                self.follow(&[action], 0)?;
            }
        }
        Ok(())
    }

    /// Goes on until the attempt ends, has `length` steps, or finds nothing new.
    pub fn explore(&mut self, length: usize, may_win: bool) -> Result<()> {
        let mut dull = 0;
        while self.goes_on() && self.steps.len() < length && dull < MOST_DULL_STEPS {
            if self.memory.rng.f32() < QUOTING && self.quote()? {
                dull = 0;
                continue;
            }
            let mut choices =
                self.look_round(if self.memory.credit > 0 { Look::Thorough } else { Look::Quick })?;
            choices.retain(|choice| may_win || choice.step.outcome() != Outcome::Won);
            // What leaves the world as it is can be taken on the way.
            let is_idle = |it: &mut Choice| it.step.stayed && it.step.outcome() == Outcome::Ok;
            let mut idle = Vec::from_iter(choices.extract_if(.., is_idle));
            let score = |choice: &Choice| self.memory.novelty.score(&choice.rarest);
            idle.sort_by(|a, b| score(b).total_cmp(&score(a)));
            for idle in idle.into_iter().take(MOST_IDLE) {
                if self.memory.novelty.score(&idle.rarest) >= DULL {
                    self.memory.novelty.spend(&idle.rarest);
                    self.take(idle.step, Some(idle.setting));
                }
            }
            let Memory { rng, novelty, .. } = &mut *self.memory;
            let change = |choice: &Choice| self.past.new_looks(&choice.step).count();
            let most_change = choices.iter().map(change).max().unwrap_or(0);
            let liked = choices.into_iter().map(|choice| {
                let ending = if choice.step.outcome() == Outcome::Ok { 1.0 } else { ENDING };
                let staying = if 2 * change(&choice) < most_change { STAYING } else { 1.0 };
                (
                    (novelty.score(&choice.rarest) * staying + novelty.seldom(&choice.step) + 0.5)
                        * ending
                        * (0.5 + rng.f32()),
                    choice,
                )
            });
            let best = liked.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, best)| best);
            let is_new = best.as_ref().is_some_and(|best| {
                novelty.score(&best.rarest) + novelty.seldom(&best.step) >= DULL
            });
            dull = if is_new { 0 } else { dull + 1 };
            if let Some(best) = best {
                self.memory.novelty.spend(&best.rarest);
                self.take(best.step, Some(best.setting));
            }
        }
        Ok(())
    }

    /// Takes a recorded phrase up to its newest step, if that is new and is not its first.
    fn quote(&mut self) -> Result<bool> {
        let ((state, screen), Memory { rng, moves, .. }) = (self.place(), &mut *self.memory);
        let mut steps = self.running.try_along((&state, &screen), moves.phrase(rng))?;
        self.memory.pay(steps.len());
        steps.pop_if(|last| last.outcome() == Outcome::Won);
        let (novelty, mut past) = (&self.memory.novelty, self.past.clone());
        let scores = steps.iter().map(|step| {
            let score = novelty.score(&novelty.rarest(&past, step, self.setting_of(step.action)));
            past.add(step);
            score + novelty.seldom(step)
        });
        let best = scores.enumerate().max_by(|a, b| a.1.total_cmp(&b.1));
        let Some((last, _)) = best.filter(|&(at, score)| at > 0 && score >= DULL) else {
            return Ok(false);
        };
        for step in steps.into_iter().take(last + 1) {
            let setting = self.setting_of(step.action);
            self.take(step, Some(setting));
        }
        Ok(true)
    }

    /// Repeats one action while it changes the world, which empties a history or fills a counter.
    pub fn insist(&mut self, times: usize) -> Result<()> {
        if !self.goes_on() {
            return Ok(());
        }
        let (mut choices, (state, screen)) = (self.look_round(Look::Thorough)?, self.place());
        choices.retain(|it| it.step.outcome() == Outcome::Ok && !it.step.stayed);
        if let Some(Choice { step, setting, .. }) = self.memory.rng.choice(choices) {
            let all = self.running.try_along((&state, &screen), &vec![step.action; times])?;
            self.memory.pay(all.len());
            let moving = all.iter().take_while(|step| !step.stayed).count();
            let setting = Setting { is_unoffered: setting.is_unoffered, ..Setting::default() };
            all.into_iter().take(moving + 1).for_each(|step| self.take(step, Some(setting)));
        }
        Ok(())
    }

    /// The steps that could be taken next. Each is kept as a branch.
    pub fn steps_round(&mut self) -> Result<Vec<Tried>> {
        Ok(self.look_round(Look::Wide)?.into_iter().map(|choice| choice.step).collect())
    }

    fn goes_on(&self) -> bool {
        self.steps.last().is_none_or(|step| step.outcome() == Outcome::Ok)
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
        self.actions.push(step.action);
        if let Some(setting) = setting {
            let is_new_sort = self.memory.novelty.learn(&self.past, &step, setting);
            if is_new_sort && !setting.is_unoffered && step.outcome() != Outcome::Unknown {
                self.memory.firsts_of_sorts.push(self.actions.clone());
            }
            self.note(&step);
        }
        self.memory.credit = self.memory.credit.saturating_add_unsigned(TRIES_PER_STEP);
        self.past.add(&step);
        self.steps.push(step);
    }

    fn note(&mut self, step: &Tried) {
        if !step.stayed && matches!(step.action, Action::Click { .. }) {
            self.memory.moves.note(step.action, self.past.effect(step));
        }
    }

    /// Tries a sample of actions, and keeps each as a branch.
    fn look_round(&mut self, look: Look) -> Result<Vec<Choice>> {
        let ((state, screen), rng) = (self.place(), &mut self.memory.rng);
        let mut actions = self.memory.moves.sample(rng, &screen, &self.actions);
        if look == Look::Quick {
            rng.shuffle(&mut actions);
            let mut clicks = 0..FEW_CLICKS;
            actions.retain(|it| !matches!(it, Action::Click { .. }) || clicks.next().is_some());
        }
        // A click that selects a thing often marks where it can go.
        if let Some((_, earlier)) =
            self.steps.split_last().filter(|it| it.0.action.number() == CLICK)
        {
            let before = earlier.last().map_or(&self.opening.screen, |step| &step.screen);
            actions.extend(chance::on_change(rng, before, &screen));
        }
        let mut steps = self.running.try_each((&state, &screen), &actions)?;
        let sampled = steps.len();
        if look == Look::Thorough && rng.f32() < BORDERS {
            let (ends, tries) =
                borders::find(self.running, rng, (&state, &screen), &self.past, &steps)?;
            self.memory.pay(tries);
            steps.extend(ends);
        }
        self.memory.pay(sampled);
        let can = |outcome| steps.iter().any(|step| step.outcome() == outcome);
        let (could_lose, could_win) = (can(Outcome::Lost), can(Outcome::Won));
        let choose = |(at, step): (usize, Tried)| {
            let is_on_border = at >= sampled;
            let setting =
                Setting { could_lose, could_win, is_on_border, ..self.setting_of(step.action) };
            let rarest = self.memory.novelty.rarest(&self.past, &step, setting);
            let (depth, outcome) = (self.steps.len(), step.outcome());
            self.branches.push(Branch { depth, action: step.action, rarest, outcome });
            self.note(&step);
            Choice { step, setting, rarest }
        };
        Ok(steps.into_iter().enumerate().map(choose).collect())
    }
}
