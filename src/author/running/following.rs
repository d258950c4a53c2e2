//! Finds the state in which a recording ends.

use std::path::Path;

use super::question::Question;
use super::{Outcome, Running, State};
use crate::base::{Result, bail};
use crate::format::Kind;
use crate::play::list::List;
use crate::play::{self, Action};

pub struct Followed {
    pub start: State,
    pub end: State,
    /// How the attempt ends in the recording, whatever the model says.
    pub recorded: Outcome,
}

impl Running {
    /// For a model with its own parser, gets the readings of the screens that a recording starts from.
    pub fn learn_starts(&mut self, list: &List, path: &Path) -> Result<()> {
        let mut starts = list.cues.iter().flat_map(|cue| &cue.starts);
        if starts.any(|(_, screen)| self.needs_reading(screen)) {
            for run in play::gather(&[path.to_owned()], &self.model.manifest.game)?.runs {
                self.firsts.learn(&self.model, &run)?;
            }
        }
        Ok(())
    }

    /// Plays the last attempt. Where the model cannot go along, the state is `unknown`, with a warning.
    pub fn follow(&mut self, path: &Path) -> Result<State> {
        Ok(self.follow_whole(path)?.end)
    }

    pub fn follow_whole(&mut self, path: &Path) -> Result<Followed> {
        let shown = path.display();
        let mut gathered = play::gather_one(path, &self.model.manifest.game)?;
        self.warnings.append(&mut gathered.warnings);
        self.firsts.offered.append(&mut gathered.offered);
        let run = &gathered.runs[0];
        let attempts = &run.recording.attempts;
        let Some(attempt) = attempts.iter().rfind(|attempt| attempt.last_line() == run.last_line)
        else {
            bail!(
                "{shown}:{}: the recording ends outside any attempt, as it does before its first \
                 RESET, or after a click off the screen or a line with no screen",
                run.last_line
            );
        };
        if self.needs_reading(&attempt.first) {
            self.firsts.learn(&self.model, run)?;
        }
        let start = self.start(attempt.level, Some(&attempt.first))?;
        let (mut state, recorded) = (start.clone(), attempt.outcome().into());
        let ending_in = |end| Ok(Followed { start, end, recorded });
        if state.outcome() == Outcome::Unknown {
            let (line, level) = (attempt.line, attempt.level + 1);
            self.warnings.push(format!("{shown}:{line}: the model does not know level {level}"));
            return ending_in(state);
        }
        for step in &attempt.steps {
            state = self.step(&state, step.action)?;
            let (said, recorded) = (state.outcome(), Outcome::from(step.outcome));
            if said != recorded {
                let place = format!("{shown}:{}", step.line);
                self.warnings.push(disagreement(&place, step.action, said, recorded));
                if step.line != run.last_line && said != Outcome::Ok {
                    return ending_in(self.unknown(attempt.level));
                }
            }
        }
        let screen = attempt.steps.last().map_or(Some(&attempt.first), |step| step.screen.as_ref());
        if let Some(screen) = screen.filter(|_| self.model.manifest.kind() == Kind::Drawn)
            && self.ask_each(&[state.clone()], |state| Question::Shows(state, screen))?
                == [Some(false)]
        {
            let line = run.last_line;
            self.warnings.push(format!("{shown}:{line}: the model draws another screen than this"));
        }
        ending_in(state)
    }
}

pub fn disagreement(place: &str, action: Action, said: Outcome, recorded: Outcome) -> String {
    let (said, recorded) = (said.word(), recorded.word());
    format!("{place}: the model says `{said}` to {action}, and the recording `{recorded}`")
}

impl From<play::Outcome> for Outcome {
    fn from(recorded: play::Outcome) -> Self {
        match recorded {
            play::Outcome::GoesOn => Self::Ok,
            play::Outcome::Won => Self::Won,
            play::Outcome::Lost => Self::Lost,
        }
    }
}
