//! The real game: a user's own copy, played offline through the toolkit.
//!
//! `installed` finds the game and a Python, and `bridge` talks to `python/bridge.py`. A `Game` offers
//! only what a player can do, and `wins` takes it to a level in that way.

mod bridge;
mod installed;
mod wins;

use std::sync::Arc;
use std::time::Duration;

use crate::base::{Result, Stop};
use crate::lean::Budget;
use crate::play::{Action, Attempt, Frame, Outcome, Recording, Step};
use bridge::{Answer, Bridge, Request, State};
pub use installed::Installed;
pub use wins::Wins;

/// How many of the actions before a game's fault are quoted.
const QUOTED_ACTIONS: usize = 100;

pub struct Game {
    bridge: Bridge,
    /// With its version.
    pub id: String,
    /// The game's own count.
    pub levels: usize,
    /// The numbers of the actions that it offers now.
    pub offered: Vec<u8>,
    /// The attempt in play, or else the one that ended the game.
    current: Attempt,
    /// The actions that the game has been given, in all its plays.
    pub steps: usize,
}

/// Why an attempt was cut short.
pub struct Broken {
    pub stop: Stop,
    /// Whether the game answered, with a state and a count that no recording can hold.
    pub is_odd: bool,
}

impl Game {
    /// Begins at the first screen. Each answer gets `deadline`.
    pub fn start(installed: &Installed, budget: &Arc<Budget>, deadline: Duration) -> Result<Self> {
        let mut game = Self {
            bridge: Bridge::start(installed, budget, deadline)?,
            id: installed.id.clone(),
            levels: 0,
            offered: Vec::new(),
            current: Attempt { level: 0, line: 0, first: Frame::numbered(0), steps: Vec::new() },
            steps: 0,
        };
        game.begin_anew().map(|()| game)
    }

    pub fn sha256(&self) -> &str {
        &self.bridge.sha256
    }

    /// Its steps have no lines.
    pub fn attempt(&self) -> &Attempt {
        &self.current
    }

    pub fn is_at_start_of(&self, level: usize) -> bool {
        self.current.level == level && self.current.steps.is_empty()
    }

    /// Whether the game ignores all but RESET.
    pub fn is_over(&self) -> bool {
        self.current.outcome() != Outcome::GoesOn
    }

    /// Another play, which shares nothing with this one.
    pub fn begin_anew(&mut self) -> Result<()> {
        self.open(Request::NewGame, "as it started")
    }

    /// Restarts the level. With no action since that began, or after the last win, it restarts the game.
    pub fn reset(&mut self) -> Result<()> {
        self.open(Request::Reset, &format!("on a RESET in level {}", self.current.level + 1))
    }

    /// Plays until the actions or the attempt end, and returns the attempt so far.
    pub fn play(&mut self, actions: &[Action]) -> Result<Attempt> {
        self.try_play(actions).map_err(|broken| broken.stop)
    }

    /// The next level's attempt, if the last step had this outcome and led there. A recording needs
    /// it, since the clearing step's line holds that level's first screen too.
    pub fn opened_by(&self, outcome: Outcome) -> Option<Attempt> {
        (outcome == Outcome::Won && !self.is_over()).then(|| self.current.clone())
    }

    /// Plays each list as an attempt of its own, for as long as the game is on `level`.
    pub fn play_each<'a>(
        &mut self,
        level: usize,
        lists: impl IntoIterator<Item = &'a Vec<Action>>,
    ) -> Result<Vec<Attempt>> {
        let mut attempts = Vec::new();
        for actions in lists {
            if !self.current.steps.is_empty() {
                self.reset()?;
            }
            if self.current.level != level {
                break;
            }
            attempts.push(self.play(actions)?);
        }
        Ok(attempts)
    }

    /// Plays one action, unless the game is over.
    pub fn step(&mut self, action: Action) -> Result<Option<Step>> {
        if self.is_over() {
            return Ok(None);
        }
        let mut cleared = self.advance(&[action]).map_err(|broken| broken.stop)?;
        Ok(cleared.as_mut().map_or(self.current.steps.last().cloned(), |it| it.steps.pop()))
    }

    /// As `play`. After an error, `attempt` has the steps before it.
    pub fn try_play(&mut self, actions: &[Action]) -> Result<Attempt, Broken> {
        Ok(self.advance(actions)?.unwrap_or_else(|| self.current.clone()))
    }

    /// Returns the attempt if it leads to another level.
    fn advance(&mut self, actions: &[Action]) -> Result<Option<Attempt>, Broken> {
        if self.is_over() || actions.is_empty() {
            return Ok(None);
        }
        self.bridge.send(Request::Actions(actions));
        for &action in actions {
            let level = self.current.level;
            let answer = self.bridge.answer(|| place(&self.current, action));
            let mut answer = answer.map_err(|stop| Broken { stop, is_odd: false })?;
            self.steps += 1;
            let outcome = match (answer.state, answer.cleared.checked_sub(level)) {
                (State::NotFinished, Some(0)) => Outcome::GoesOn,
                (State::GameOver, Some(0)) => Outcome::Lost,
                (State::NotFinished | State::Win, Some(1)) => Outcome::Won,
                (state, _) => {
                    let cause = format!(
                        "it went from {level} levels completed to {} in the state {state:?}, which \
                         is no outcome",
                        answer.cleared
                    );
                    let stop = self.bridge.fault(&place(&self.current, action), &cause);
                    return Err(Broken { stop, is_odd: true });
                }
            };
            let goes_up = outcome == Outcome::Won && answer.state == State::NotFinished;
            let next = if goes_up { answer.grids.pop() } else { None };
            let screen = answer.grids.pop();
            self.current.steps.push(Step { line: 0, action, outcome, screen });
            if let Some(first) = next {
                return Ok(Some(self.enter(first, answer)));
            } else if outcome != Outcome::GoesOn {
                break;
            }
        }
        Ok(None)
    }

    /// These attempts of its own, as a recording made today.
    pub fn recording(&self, attempts: Vec<Attempt>) -> Recording {
        Recording {
            game_id: Some(self.id.clone()),
            levels: Some(self.levels),
            date: Some(jiff::tz::Offset::UTC.to_datetime(jiff::Timestamp::now()).date()),
            attempts,
            ..Recording::default()
        }
    }

    fn open(&mut self, request: Request, place: &str) -> Result<()> {
        self.bridge.send(request);
        let mut answer = self.bridge.answer(|| place.to_owned())?;
        let Some(first) = answer.grids.pop().filter(|_| answer.state == State::NotFinished) else {
            return Err(self.bridge.fault(place, "it was over before any action"));
        };
        self.enter(first, answer);
        Ok(())
    }

    /// Returns the attempt before.
    fn enter(&mut self, first: Frame, answer: Answer) -> Attempt {
        (self.levels, self.offered) = (answer.levels, answer.offered);
        let next = Attempt { level: answer.cleared, line: 0, first, steps: Vec::new() };
        std::mem::replace(&mut self.current, next)
    }
}

fn place(attempt: &Attempt, action: Action) -> String {
    let (level, count) = (attempt.level + 1, attempt.steps.len());
    let earlier = attempt.steps.iter().skip(count.saturating_sub(QUOTED_ACTIONS));
    let earlier = Vec::from_iter(earlier.map(|step| step.action.to_string())).join(" ");
    match count {
        0 => format!("on {action}, at the start of level {level}"),
        1..=QUOTED_ACTIONS => format!("on {action} in level {level}, after {earlier}"),
        _ => format!("on {action} in level {level}, after {count} actions that end {earlier}"),
    }
}
