//! Counts what a file holds, whether or not it can back a proof.

use serde::Serialize;

use super::dialect::{Mark, State};
use super::entry::{Input, StepLine};
use super::{Action, Frame};

/// `None` stands for what the file does not say, or says falsely.
#[derive(Debug, Default, Serialize)]
pub struct Tally {
    pub lines: usize,
    pub step_lines: usize,
    pub other_lines: usize,
    pub guids: usize,
    pub actions: usize,
    pub resets: Option<usize>,
    pub clicks: Option<usize>,
    pub transitions: usize,
    pub grids: usize,
    pub empty_frames: usize,
    pub game_overs: Option<usize>,
    pub levels_final: Option<usize>,
    pub levels_best: Option<usize>,
    pub final_state: Option<State>,
    #[serde(skip)]
    pub last_grid: Option<Frame>,
}

/// What counting needs to remember of one play.
#[derive(Default)]
pub struct History {
    started: bool,
    state: Option<State>,
    screen: Option<Frame>,
    screen_changed: bool,
    /// Some action differs from the default that a writer puts in place of a lost one.
    real_action: bool,
}

impl History {
    pub fn started(&self) -> bool {
        self.started
    }

    pub fn has_screens(&self) -> bool {
        self.screen.is_some()
    }

    pub fn actions_lost(&self) -> bool {
        self.screen_changed && !self.real_action
    }
}

impl Tally {
    pub fn count(&mut self, step: &StepLine, marks: &[Mark], play: &mut History) {
        let reset = step.input == Input::Reset;
        let click = matches!(step.input, Input::IllegalClick | Input::Legal(Action::Click { .. }));
        self.step_lines += 1;
        self.guids += usize::from(!play.started && step.guid.is_some());
        self.actions += usize::from(play.started || !reset);
        *self.resets.get_or_insert(0) += usize::from(play.started && reset);
        *self.clicks.get_or_insert(0) += usize::from(click);
        self.grids += step.screens.grids.unwrap_or(0);
        if step.screens.grids == Some(0) {
            // Such a line gives a false count of 0 levels.
            self.empty_frames += 1;
        } else if step.levels_completed.is_some() {
            self.levels_final = step.levels_completed;
            self.levels_best = self.levels_best.max(step.levels_completed);
        }
        if let Some(state) = step.state {
            let died = state == State::GameOver && play.state != step.state;
            *self.game_overs.get_or_insert(0) += usize::from(died);
            (self.final_state, play.state) = (step.state, step.state);
        }
        if let Some(screen) = &step.screens.last {
            if let Some(before) = play.screen.replace(screen.clone()) {
                self.transitions += usize::from(!reset);
                play.screen_changed |= before != *screen;
            }
            self.last_grid = Some(screen.clone());
        }
        let told = [Mark::NamedAction, Mark::GameInAction, Mark::Board];
        play.real_action |= !reset || told.iter().any(|mark| marks.contains(mark));
        play.started = true;
    }

    /// Each of `plays` seemed to open with a RESET, which was really some action.
    pub fn lose_actions(&mut self, plays: usize) {
        self.actions += plays;
        (self.resets, self.clicks) = (None, None);
    }
}
