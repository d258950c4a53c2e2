//! Cuts the step lines of one play into attempts.

use super::dialect::State;
use super::entry::{Input, StepLine};
use super::{Attempt, Frame, Outcome, Step};

#[derive(Default)]
pub struct Cutter {
    pub attempts: Vec<Attempt>,
    pub stray_steps: usize,
    /// Whether the next step belongs to the last attempt.
    open: bool,
    /// The level being played, if a line has said it.
    level: Option<usize>,
    /// Whether the last line with a screen ended the game.
    over: bool,
}

impl Cutter {
    /// Whether the engine ignored the line's action, since the game had ended.
    pub fn ignores(&self, step: &StepLine) -> bool {
        self.over && step.screens.grids == Some(0) && step.input != Input::Reset
    }

    /// Takes the next step line of a game with `levels` levels, and returns any warning about it.
    pub fn push(&mut self, line: usize, step: StepLine, levels: Option<usize>) -> Option<String> {
        let (Some(last), Some(state), Some(count)) =
            (step.screens.last, step.state, step.levels_completed)
        else {
            // An empty `frame` is the engine's answer to an action after the game has ended.
            // During play, to pass over it would join two steps that did not follow each other.
            if step.screens.grids == Some(0) && step.input != Input::Reset && !self.open {
                return None;
            }
            self.level = None;
            return self.close("this line has no screen");
        };
        let before = self.level.replace(count);
        let was_over = std::mem::replace(&mut self.over, over(state));
        if step.input == Input::Reset {
            self.start(count, line, last);
            return over(state).then(|| format!("a RESET cannot end in the state {state}"));
        }
        let outcome = before.and_then(|before| outcome(state, before, count, levels));
        let next_level = outcome == Some(Outcome::Won) && state == State::NotFinished;
        let warning = match (step.input, self.attempts.last_mut()) {
            (Input::Legal(action), Some(attempt)) if self.open => {
                attempt.steps.push(Step {
                    line,
                    action,
                    outcome: outcome.unwrap_or(Outcome::Won),
                    screen: if next_level { step.screens.before_last } else { Some(last.clone()) },
                });
                self.open = outcome == Some(Outcome::GoesOn);
                outcome.is_none().then(|| self.contradict(state, count))
            }
            _ => {
                self.stray_steps += 1;
                if was_over && !self.open {
                    Some("play goes on after the game ended, with no RESET; it is uncovered".into())
                } else {
                    self.close(
                        "this click is off the screen or lacks whole numbers for `x` and `y`",
                    )
                }
            }
        };
        if next_level {
            self.start(count, line, last);
        }
        warning
    }

    pub fn is_open(&self) -> bool {
        self.open
    }

    fn start(&mut self, level: usize, line: usize, first: Frame) {
        self.open = true;
        self.attempts.push(Attempt { level, line, first, steps: Vec::new() });
    }

    fn close(&mut self, cause: &str) -> Option<String> {
        std::mem::take(&mut self.open)
            .then(|| format!("{cause}, so the rest of its attempt is uncovered"))
    }

    /// The last step says both that it cleared the level and that it did not. To choose one
    /// reading could hide an edited line, so the attempt is kept with each, and no model fits both.
    fn contradict(&mut self, state: State, count: usize) -> String {
        self.level = None;
        let mut other = self.attempts[self.attempts.len() - 1].clone();
        if let Some(step) = other.steps.last_mut() {
            step.outcome = match state {
                State::GameOver => Outcome::Lost,
                _ => Outcome::GoesOn,
            };
        }
        let warning = format!(
            "the line contradicts itself: no action takes a game from {} levels completed to \
             {count} with the state {state}, so no model can agree with it",
            other.level
        );
        self.attempts.push(other);
        warning
    }
}

fn over(state: State) -> bool {
    matches!(state, State::Win | State::GameOver)
}

/// What a step did, or `None` if its state and its count of levels disagree.
fn outcome(state: State, before: usize, after: usize, levels: Option<usize>) -> Option<Outcome> {
    match (state, after.checked_sub(before)?) {
        (State::NotFinished, 0) => Some(Outcome::GoesOn),
        (State::NotFinished, 1) if levels != Some(after) => Some(Outcome::Won),
        (State::Win, 1) => Some(Outcome::Won),
        (State::GameOver, 0) => Some(Outcome::Lost),
        _ => None,
    }
}
