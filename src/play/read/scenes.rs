//! Cuts the step lines of a file into scenes. Unlike attempts, they keep play that proves nothing.

use std::collections::HashMap;

use super::Outcome;
use super::dialect::State;
use super::entry::{Input, StepLine};
use crate::play::footage::{Footage, Lines, Scene, Shot};

#[derive(Default)]
pub struct Filming {
    pub footage: Footage,
    /// The lines of which every grid is kept.
    pub animated: Lines,
    /// For each play, the scene that its next step goes on with.
    open: HashMap<usize, usize>,
}

impl Filming {
    pub fn new(animated: Lines) -> Self {
        Self { animated, ..Self::default() }
    }

    pub fn push(&mut self, play: usize, line: usize, step: &StepLine) {
        let open = self.open.remove(&play);
        let (Some(last), Some(level)) = (&step.screens.last, step.levels_completed) else {
            return;
        };
        if !step.screens.animation.is_empty() {
            self.footage.animations.insert(line, step.screens.animation.clone());
        }
        let scenes = &mut self.footage.scenes;
        let ends_game = step.state == Some(State::Win);
        let mut from_start = step.input == Input::Reset;
        if let Some(open) = open.filter(|&open| !from_start && scenes[open].level <= level) {
            from_start = scenes[open].level < level;
            let outcome = match step.state {
                _ if from_start || ends_game => Outcome::Won,
                Some(State::GameOver) => Outcome::Lost,
                _ => Outcome::GoesOn,
            };
            let shows_next = from_start && !ends_game;
            scenes[open].shots.push(Shot {
                line,
                input: step.input,
                outcome,
                screen: if shows_next {
                    step.screens.before_last.clone()
                } else {
                    Some(last.clone())
                },
                grids: step.screens.grids.unwrap_or(1) - usize::from(shows_next),
            });
            if !from_start {
                self.open.insert(play, open);
                return;
            }
        }
        if !ends_game {
            let joined_after = (!from_start).then_some(step.input);
            self.open.insert(play, scenes.len());
            scenes.push(Scene {
                level,
                line,
                first: last.clone(),
                joined_after,
                shots: Vec::new(),
            });
        }
    }
}
