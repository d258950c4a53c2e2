//! Attempts at one level, each played in the real game and compared with the model.

use super::Tools;
use crate::author::running::{Opening, Running, Surprise, Tried};
use crate::base::Result;
use crate::game::{Broken, Game, Wins};
use crate::play::{Action, Attempt, Outcome};

pub struct Session<'a> {
    pub running: &'a mut Running,
    pub game: &'a mut Game,
    pub wins: &'a Wins,
    pub level: usize,
    /// The attempts that led to the level in this play, or `None` if a new play is needed.
    pub way: Option<Vec<Attempt>>,
    pub warnings: Vec<String>,
}

pub struct Compared {
    pub real: Attempt,
    /// No more steps than `real` has, and none after the first `unknown`.
    pub ours: Vec<Tried>,
    /// The first, after so many steps.
    pub surprise: Option<(usize, Surprise)>,
}

impl<'a> Session<'a> {
    pub fn new(tools: &'a mut Tools, wins: &'a Wins, level: usize) -> Self {
        let Tools { running, game } = tools;
        Self { running, game, wins, level, way: None, warnings: Vec::new() }
    }

    /// Takes the game to the level's first screen, and says whether it got there.
    pub fn rewind(&mut self) -> Result<bool> {
        let now = self.game.attempt();
        let is_near =
            self.way.is_some() && now.level == self.level && now.outcome() != Outcome::Won;
        if is_near && !now.steps.is_empty() {
            self.game.reset()?;
        }
        if !is_near || self.game.attempt().level != self.level {
            self.way = self.wins.travel(self.game, self.level)?;
        }
        Ok(self.way.is_some())
    }

    /// What the model makes of the first screen that the game shows now.
    pub fn opening(&mut self) -> Result<Option<Opening>> {
        self.running.open(self.level, &self.game.attempt().first)
    }

    /// Plays, from the first screen, the steps that the model took.
    pub fn compare(&mut self, opening: &Opening, mut ours: Vec<Tried>) -> Result<Compared> {
        let at_first = opening.surprise_at_first(&self.game.attempt().first);
        let actions = ours.iter().map(|step| step.action).filter(|_| at_first.is_none());
        let real = self.play(&Vec::from_iter(actions))?;
        ours.truncate(real.steps.len());
        let mut steps = ours.iter().zip(&real.steps).zip(1..);
        let surprise = at_first.map(|surprise| (0, surprise)).or_else(|| {
            steps.find_map(|((ours, real), length)| Some((length, opening.surprise(ours, real)?)))
        });
        Ok(Compared { real, ours, surprise })
    }

    /// A step that no recording could hold is left out, and ends the play.
    pub fn play(&mut self, actions: &[Action]) -> Result<Attempt> {
        match self.game.try_play(actions) {
            Ok(attempt) => Ok(attempt),
            Err(Broken { stop, is_odd: true }) => {
                self.way = None;
                if self.warnings.is_empty() {
                    self.warnings.push(stop.message().to_owned());
                }
                Ok(self.game.attempt().clone())
            }
            Err(Broken { stop, .. }) => Err(stop),
        }
    }
}
