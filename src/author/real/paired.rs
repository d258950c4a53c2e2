//! Plays a list of actions in the real game and in a model together, up to the first surprise.

use serde_json::value::RawValue;

use crate::author::running::playing::Played;
use crate::author::running::{Opening, Outcome, Running, Tried};
use crate::base::{Result, reject, unchecked};
use crate::game::{Game, Wins};
use crate::play::list::{Input, List};
use crate::play::{self, Action, Attempt, Frame, Recording, Run};
use crate::verify::real::first_difference;

pub struct Pair<'a> {
    game: &'a mut Game,
    /// Without a model, every step is `unknown`.
    running: Option<&'a mut Running>,
    /// Where the model stands, unless it has lost track of the attempt.
    ours: Option<(Opening, Option<Tried>)>,
    /// All the real play, the attempt in hand included.
    attempts: Vec<Attempt>,
    /// The list's actions. Each has the model's screen, as each start of a level has.
    pub shown: Vec<(Option<Played>, usize, Option<Frame>)>,
    /// The pixels that the model left out of the list's steps.
    pub ignored: u64,
    pub is_surprised: bool,
    pub warnings: Vec<String>,
}

impl<'a> Pair<'a> {
    pub fn new(game: &'a mut Game, running: Option<&'a mut Running>) -> Self {
        let (attempts, shown, warnings) = Default::default();
        Self {
            game,
            running,
            ours: None,
            attempts,
            shown,
            ignored: 0,
            is_surprised: false,
            warnings,
        }
    }

    pub fn recording(&self) -> Recording {
        self.game.recording(self.attempts.clone())
    }

    /// Goes to a level, counted from 0, by the known wins.
    pub fn go_to(&mut self, level: usize, wins: &Wins) -> Result<()> {
        wins.require_way_to(level, self.game.levels)?;
        let Some(way) = wins.travel(self.game, level)? else {
            unchecked!("the recorded wins do not lead to level {} in the real game", level + 1);
        };
        self.attempts = way;
        self.begin()
    }

    /// Repeats a recording, whose last attempt must be as the real game plays it.
    pub fn go_through(&mut self, list: &List, recorded: &Run) -> Result<()> {
        list.require_legal()?;
        let running = self.running.take();
        self.begin()?;
        self.play(list, true)?;
        (self.running, self.shown) = (running, Vec::new());
        let real = self.game.attempt().clone();
        let is_last = |it: &&Attempt| it.last_line() == recorded.last_line;
        if let Some(last) = recorded.recording.attempts.iter().rfind(is_last)
            && let Some((line, what)) = first_difference(last, &real)
        {
            reject!("{}: the real game gives another {what}", list.place(line));
        }
        self.open()?;
        for step in &real.steps {
            self.predict(step)?;
        }
        Ok(())
    }

    /// With `opens`, a RESET at the head of the list is the one that began the game.
    pub fn play(&mut self, list: &List, opens: bool) -> Result<()> {
        let (mut passed_over, mut has_strayed) = (Vec::new(), false);
        for (at, cue) in list.cues.iter().enumerate() {
            if self.is_surprised {
                break;
            } else if at > 0 && cue.opens_play {
                self.game.begin_anew()?;
                self.begin()?;
            }
            match cue.input {
                Input::Legal(_) if self.game.is_over() => passed_over.push(cue.line),
                Input::Legal(action) => self.step(action)?,
                _ if cue.opens_play || at == 0 && opens => {}
                _ => self.reset()?,
            }
            let level = self.game.attempt().level;
            if let Some((recorded, _)) = cue.starts.as_ref().filter(|(it, _)| *it != level)
                && !std::mem::replace(&mut has_strayed, true)
            {
                let (place, recorded, level) = (list.place(cue.line), recorded + 1, level + 1);
                let cause =
                    format!("the recording is at level {recorded}, and the real game at {level}");
                self.warnings.push(format!("{place}: {cause}"));
            }
        }
        if let Some(&line) = passed_over.first() {
            let (place, count) = (list.place(line), passed_over.len());
            let cause = "the game is over until a RESET";
            self.warnings.push(format!("{place}: {cause}; actions not played: {count}"));
        }
        Ok(())
    }

    /// What a model with its own parser expects that to read where play stands.
    pub fn reading(&mut self) -> Result<Option<Box<RawValue>>> {
        let (Some(running), Some((opening, last))) = (&mut self.running, &self.ours) else {
            return Ok(None);
        };
        let state = last.as_ref().map_or(&opening.state, |step| &step.state);
        Ok(running.views(std::slice::from_ref(state))?.remove(0))
    }

    fn reset(&mut self) -> Result<()> {
        self.game.reset()?;
        self.begin()?;
        if let Some((played, level, _)) = self.shown.last_mut() {
            let outcome = if self.ours.is_some() { Outcome::Ok } else { Outcome::Unknown };
            let (action, real) = ("RESET".into(), Some(Outcome::Ok));
            *played = Some(Played { level: *level, action, outcome, fired: Vec::new(), real });
        }
        Ok(())
    }

    fn step(&mut self, action: Action) -> Result<()> {
        let level = self.game.attempt().level + 1;
        let Some(real) = self.game.step(action)? else { return Ok(()) };
        self.attempts.last_mut().expect("an attempt has begun").steps.push(real.clone());
        let next = self.game.opened_by(real.outcome);
        let goes_up = next.is_some();
        self.attempts.extend(next);
        let ours = self.predict(&real)?;
        self.ignored += self.ours.as_ref().map_or(0, |(opening, _)| opening.ignored_pixels);
        let names = self.running.as_ref().map_or(&[][..], |running| running.rules());
        let fired = ours.iter().flat_map(|step| &step.fired).map(|&rule| names[rule].clone());
        let outcome = ours.as_ref().map_or(Outcome::Unknown, Tried::outcome);
        let (action, real) = (action.to_string(), Some(real.outcome.into()));
        let played = Played { level, action, outcome, fired: fired.collect(), real };
        self.shown.push((Some(played), level, ours.map(|step| step.screen)));
        if goes_up && !self.is_surprised { self.open() } else { Ok(()) }
    }

    /// Takes up the attempt that the game has just begun.
    pub fn begin(&mut self) -> Result<()> {
        self.attempts.push(self.game.attempt().clone());
        self.open()
    }

    fn open(&mut self) -> Result<()> {
        let Attempt { level, first, .. } = self.game.attempt();
        let opening = self.running.as_mut().map(|running| running.open(*level, first));
        let opening = opening.transpose()?.flatten();
        self.is_surprised |= opening.iter().any(|it| it.surprise_at_first(first).is_some());
        self.shown.push((None, level + 1, opening.as_ref().map(|it| it.screen.clone())));
        self.ours = opening.map(|opening| (opening, None));
        Ok(())
    }

    /// The model's side of a real step, if it covers that.
    fn predict(&mut self, real: &play::Step) -> Result<Option<Tried>> {
        let ours = self.ours.take().filter(|_| !self.is_surprised);
        let (Some(running), Some((opening, last))) = (&mut self.running, ours) else {
            return Ok(None);
        };
        let from = last.as_ref().map_or(opening.place(), Tried::place);
        let step = running.try_each(from, &[real.action])?.remove(0);
        if step.outcome() == Outcome::Unknown {
            return Ok(None);
        }
        self.is_surprised = opening.surprise(&step, real).is_some();
        self.ours = Some((opening, Some(step.clone())));
        Ok(Some(step))
    }
}
