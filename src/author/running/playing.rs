//! Plays a list of actions as the engine would: through wins, game overs and RESETs.

use serde::Serialize;

use super::following::disagreement;
use super::{Outcome, Running, State};
use crate::base::Result;
use crate::play::Action;
use crate::play::list::{Cue, Input, List};

/// An action that was played.
#[derive(Serialize)]
pub struct Played {
    /// From 1. For a RESET, the level that it starts.
    pub level: usize,
    pub action: String,
    pub outcome: Outcome,
    pub fired: Vec<String>,
    /// The real game's outcome, if that was played.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub real: Option<Outcome>,
}

/// Where play begins.
pub enum Beginning {
    /// At level 1, and then wherever a recording says that its attempts start.
    AsListed,
    Level(usize),
    After(State),
}

/// What happens, in order.
pub enum Event<'a> {
    /// Play begins, or goes on to another level.
    Began(&'a State),
    Played(Played, &'a State),
}

struct Player<'a> {
    running: &'a mut Running,
    list: &'a List,
    tell: &'a mut dyn FnMut(&mut Running, Event) -> Result<()>,
    /// Whether the list's own first screens apply.
    as_listed: bool,
    state: State,
    /// Whether the attempt has had an action. Without one, RESET restarts the whole game.
    has_moved: bool,
    /// Why actions are being passed over, from which line, and how many.
    passed_over: Option<(String, usize, usize)>,
}

pub fn play(
    running: &mut Running,
    list: &List,
    beginning: Beginning,
    tell: &mut dyn FnMut(&mut Running, Event) -> Result<()>,
) -> Result<()> {
    let as_listed = matches!(beginning, Beginning::AsListed);
    if let Some(place) = list.level_line.filter(|_| as_listed).map(|line| list.place(line)) {
        running
            .warnings
            .push(format!("{place}: `level` is not read; give --level, counted from 1"));
    }
    // That RESET opens the game, unless it is typed to follow a recording.
    let opens = list.cues.first().is_some_and(|cue| {
        cue.input == Input::Reset && (cue.opens_play || !matches!(beginning, Beginning::After(_)))
    });
    let state = match (beginning, list.cues.first()) {
        (Beginning::After(state), _) => state,
        (Beginning::Level(level), _) => running.start(level, None)?,
        (Beginning::AsListed, Some(first)) => start_of_play(running, list, first)?,
        (Beginning::AsListed, None) => return Ok(()),
    };
    tell(running, Event::Began(&state))?;
    let has_moved = match state.outcome() {
        Outcome::Ok => state.trail().is_some(),
        outcome => outcome != Outcome::Won,
    };
    let mut player = Player { running, list, tell, as_listed, state, has_moved, passed_over: None };
    let played = list.cues.iter().enumerate().skip(opens.into()).try_for_each(|(at, cue)| {
        if at > 0 && cue.opens_play && cue.input != Input::Reset {
            let start = start_of_play(player.running, list, cue)?;
            player.begin(start)?;
        }
        player.take(cue)
    });
    player.warn_of_passed_over();
    played
}

fn start_of_play(running: &mut Running, list: &List, first: &Cue) -> Result<State> {
    match (first.input, &first.starts, first.cleared) {
        (Input::Reset, Some((level, screen)), _) => running.start(*level, Some(screen)),
        (Input::Reset, None, _) | (_, _, None) => running.start(0, None),
        (_, _, Some(0)) => {
            let guess = "the play has no opening RESET, and is taken to begin with the game";
            running.warnings.push(format!("{}: {guess}", list.place(first.line)));
            running.start(0, None)
        }
        (_, _, Some(level)) => Ok(running.unknown(level)),
    }
}

impl Player<'_> {
    fn take(&mut self, cue: &Cue) -> Result<()> {
        self.running.lean.budget().check_clock("gen-lean", "playing the actions")?;
        match cue.input {
            _ if cue.is_gap => self.lose_track(cue, "this line has no screen"),
            Input::Reset => return self.reset(cue),
            Input::Legal(action) => self.step(cue, action)?,
            Input::IllegalClick => {
                self.lose_track(cue, "this click is off the screen, or lacks x and y")
            }
        }
        if let Some((level, screen)) = cue.starts.as_ref().filter(|_| self.as_listed) {
            let next = self.running.start(*level, Some(screen))?;
            self.begin(next)?;
        }
        Ok(())
    }

    fn step(&mut self, cue: &Cue, action: Action) -> Result<()> {
        let recorded = cue.outcome.filter(|_| self.as_listed).map(Outcome::from);
        let next = self.state.level() + 1;
        // A recorded step stays in its level, even if the model has won that too soon.
        if self.state.outcome() == Outcome::Won && recorded.is_none() && self.is_known(next) {
            let start = self.running.start(next, None)?;
            self.begin(start)?;
        }
        self.has_moved = true;
        if self.state.outcome() != Outcome::Ok {
            self.pass_over(cue, self.obstacle(recorded.is_some()));
            return Ok(());
        }
        self.state = self.running.step(&self.state, action)?;
        if let Some(recorded) = recorded.filter(|&recorded| recorded != self.state.outcome()) {
            let place = self.list.place(cue.line);
            self.running.warnings.push(disagreement(
                &place,
                action,
                self.state.outcome(),
                recorded,
            ));
        }
        self.report(action.to_string())
    }

    fn reset(&mut self, cue: &Cue) -> Result<()> {
        self.warn_of_passed_over();
        let (level, is_won) = (self.state.level(), self.state.outcome() == Outcome::Won);
        let is_game_won = is_won && self.running.firsts.levels == Some(level + 1);
        // Actions after a win were passed over, in a level that cannot be started.
        let is_in_next = is_won && !is_game_won && self.has_moved && !cue.opens_play;
        self.state = match cue.starts.as_ref().filter(|_| self.as_listed) {
            Some((level, screen)) => self.running.start(*level, Some(screen))?,
            None if is_in_next => self.running.unknown(level + 1),
            None if cue.opens_play || is_won || !self.has_moved => self.running.start(0, None)?,
            None => self.running.restart(&self.state)?,
        };
        self.has_moved = false;
        self.report("RESET".to_owned())
    }

    fn begin(&mut self, start: State) -> Result<()> {
        self.warn_of_passed_over();
        (self.state, self.has_moved) = (start, false);
        (self.tell)(self.running, Event::Began(&self.state))
    }

    fn report(&mut self, action: String) -> Result<()> {
        let fired = self.running.fired(std::slice::from_ref(&self.state))?.concat();
        let (level, outcome) = (self.state.level() + 1, self.state.outcome());
        self.has_moved &= outcome != Outcome::Won;
        (self.tell)(
            self.running,
            Event::Played(Played { level, action, outcome, fired, real: None }, &self.state),
        )
    }

    fn is_known(&self, level: usize) -> bool {
        self.running.firsts.screens.contains_key(&level)
    }

    fn obstacle(&self, is_recorded: bool) -> String {
        let level = self.state.level() + 1;
        match self.state.outcome() {
            Outcome::Won | Outcome::Lost if is_recorded => {
                "the model has ended the attempt".to_owned()
            }
            Outcome::Lost => "the game is over until a RESET".to_owned(),
            Outcome::Won if self.running.firsts.levels == Some(level) => {
                "the game is won".to_owned()
            }
            Outcome::Won => format!("no recording shows the first screen of level {}", level + 1),
            _ => format!("it is not known where play stands in level {level}"),
        }
    }

    fn lose_track(&mut self, cue: &Cue, cause: &str) {
        self.pass_over(cue, cause.to_owned());
        (self.state, self.has_moved) = (self.running.unknown(self.state.level()), true);
    }

    fn pass_over(&mut self, cue: &Cue, cause: String) {
        self.passed_over.get_or_insert((cause, cue.line, 0)).2 += 1;
    }

    fn warn_of_passed_over(&mut self) {
        if let Some((cause, line, count)) = self.passed_over.take() {
            let place = self.list.place(line);
            self.running.warnings.push(format!("{place}: {cause}; actions not played: {count}"));
        }
    }
}
