//! Starts a play that has no opening screen from the one that the model's own runs show.

use std::collections::HashMap;

use serde::Serialize;

use crate::format::v1;
use crate::play::{Frame, Run, Unopened};

/// Where an attempt's first screen may come from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Openings {
    /// For what is sealed, since an archive calls its screens recorded.
    Recorded,
    Borrowed,
}

/// A play that starts from a borrowed screen.
#[derive(Clone, Serialize)]
pub struct Borrowed {
    pub run: String,
    /// The line of its first step.
    pub line: usize,
    pub steps: usize,
    /// The run that has the screen.
    pub from: String,
}

pub struct Lender {
    run: String,
    screen: Frame,
}

impl Lender {
    /// The error says why there is none.
    pub fn among(own: &[v1::Run]) -> Result<Self, &'static str> {
        let mut screens = HashMap::new();
        for run in own {
            for attempt in run.recording.attempts.iter().filter(|attempt| attempt.level == 0) {
                screens.entry(&attempt.first).or_insert(&run.name);
            }
        }
        match Vec::from_iter(screens)[..] {
            [(screen, run)] => Ok(Self { run: run.clone(), screen: screen.clone() }),
            [] => Err("the model's own runs do not show level 1's first screen"),
            _ => Err("the model's own runs differ on level 1's first screen"),
        }
    }

    pub fn lend(&self, run: &mut Run) -> Vec<Borrowed> {
        Unopened::open_all(&run.unopened, &self.screen, &mut run.recording);
        let borrowed = |play: &Unopened| Borrowed {
            run: run.name.clone(),
            line: play.line,
            steps: play.steps(),
            from: self.run.clone(),
        };
        run.unopened.iter().map(borrowed).collect()
    }
}

/// Rewrites the reader's warning about each play of `run` that could borrow.
pub fn reword(warnings: &mut [String], run: &Run, lender: &Result<Lender, &str>) {
    for play in &run.unopened {
        let place = format!("{}:{}", run.path.display(), play.line);
        let old = format!("{place}: {}", Unopened::WARNING);
        for warning in warnings.iter_mut().filter(|warning| **warning == old) {
            *warning = match lender {
                Ok(Lender { run, .. }) => format!(
                    "{place}: the play has no opening screen, so it starts from level 1's first \
                     screen, borrowed from {run}"
                ),
                Err(cause) => format!("{old}; none is borrowed, since {cause}"),
            };
        }
    }
}
