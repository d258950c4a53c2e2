//! Runs `python/bridge.py`, and words what goes wrong with Python or with the game.

use std::process::Command;
use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Deserializer, de};

use super::Installed;
use super::installed::quoted;
use crate::base::{Result, Stop, unchecked};
use crate::lean::resident::{Resident, Silence};
use crate::lean::{Budget, Scratch};
use crate::play::{Action, Frame};

const PROGRAM: &str = include_str!("../../python/bridge.py");
/// For importing the toolkit, which is slow from a cold or a network disk.
const START: Duration = Duration::from_secs(120);
/// The least time for loading a game, however short the deadline of an action is.
const LOAD: Duration = Duration::from_secs(10);

pub struct Bridge {
    process: Resident,
    budget: Arc<Budget>,
    deadline: Duration,
    /// For the next answer.
    patience: Duration,
    file: String,
    pub sha256: String,
}

#[derive(Clone, Copy)]
pub enum Request<'a> {
    NewGame,
    Reset,
    /// Each gets an answer, up to the one that ends the attempt.
    Actions(&'a [Action]),
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Line {
    Ready { file: String, sha256: String },
    Lacks(String),
    Answer(Answer),
    Fault(String),
}

#[derive(Deserialize)]
pub struct Answer {
    pub state: State,
    pub cleared: usize,
    pub levels: usize,
    pub offered: Vec<u8>,
    /// The last one, and after a clear the one before it too.
    #[serde(deserialize_with = "frames")]
    pub grids: Vec<Frame>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "SCREAMING_SNAKE_CASE")]
pub enum State {
    NotPlayed,
    NotFinished,
    Win,
    GameOver,
}

impl Bridge {
    pub fn start(game: &Installed, budget: &Arc<Budget>, deadline: Duration) -> Result<Self> {
        // Python imports from its script's folder, and the toolkit reads `.env` from the current one.
        let folder = Scratch::new()?;
        fs_err::write(folder.path().join("bridge.py"), PROGRAM)?;
        let mut command = Command::new(&game.python);
        command.arg("bridge.py").arg(&game.folder).current_dir(folder.path());
        command.env("PYTHONHASHSEED", "0").env("OPENBLAS_NUM_THREADS", "1");
        let mut process = Resident::start("Python", command, budget, folder)?;
        loop {
            let python = quoted(&game.python);
            match process.line(START.min(budget.limits.timeout)).map(|it| serde_json::from_str(&it))
            {
                Ok(Ok(Line::Ready { file, sha256 })) => {
                    let budget = Arc::clone(budget);
                    return Ok(Self {
                        process,
                        budget,
                        deadline,
                        patience: deadline,
                        file,
                        sha256,
                    });
                }
                Ok(Ok(Line::Lacks(cause))) => unchecked!("{}", game.incomplete(&cause)),
                // A `sitecustomize` may print.
                Ok(_) => budget.check_clock("Python", "starting")?,
                Err(Silence::Interrupted) => return Err(Stop::Interrupted),
                Err(Silence::Crashed(said)) => unchecked!(
                    "{python} cannot run the toolkit: {}\nInstall it with `{python} -m pip install \
                     'arc-agi>=0.9.9'`, which needs Python 3.12, or give another Python with --python",
                    said.lines().last().unwrap_or_default()
                ),
                Err(Silence::Late) => unchecked!("{python} did not load the toolkit in time"),
                Err(Silence::OutOfMemory) => unchecked!("{python} did not start within --memory"),
                Err(Silence::OutOfStack) => unchecked!("{python} ran out of stack as it started"),
            }
        }
    }

    pub fn send(&mut self, request: Request) {
        let numbers = |&action: &Action| match action {
            Action::Click { x, y } => vec![action.number(), x, y],
            _ => vec![action.number()],
        };
        let actions = match request {
            Request::NewGame => None,
            Request::Reset => Some(vec![vec![0]]),
            Request::Actions(actions) => Some(Vec::from_iter(actions.iter().map(numbers))),
        };
        self.patience = if actions.is_none() { self.deadline.max(LOAD) } else { self.deadline };
        self.process.send(format!("{}\n", serde_json::json!(actions)));
    }

    /// `place` reads like "on ACTION1, at the start of level 2".
    pub fn answer(&mut self, place: impl Fn() -> String) -> Result<Answer> {
        self.budget.check_clock("gen-lean", "playing the real game")?;
        let cause = match self.process.line(self.patience).map(|line| serde_json::from_str(&line)) {
            Ok(Ok(Line::Answer(answer))) => return Ok(answer),
            Ok(Ok(Line::Fault(cause))) => cause,
            Ok(_) => "its answer is not one that the engine gives".to_owned(),
            Err(Silence::Interrupted) => return Err(Stop::Interrupted),
            Err(Silence::Late) => {
                format!("it gave no answer within {} s", self.patience.as_secs_f64())
            }
            Err(Silence::OutOfMemory) => {
                format!("it took more than {} MB", self.budget.limits.memory_mb)
            }
            Err(Silence::OutOfStack) => "it ran out of stack".to_owned(),
            Err(Silence::Crashed(said)) => format!("it ended its process: {said}"),
        };
        Err(self.fault(&place(), &cause))
    }

    pub fn fault(&self, place: &str, cause: &str) -> Stop {
        Stop::Unchecked(format!(
            "the real game failed {place}: {cause:.1000}\nThat is the game's fault, in {}",
            self.file
        ))
    }
}

fn frames<'de, D: Deserializer<'de>>(input: D) -> Result<Vec<Frame>, D::Error> {
    let frame = |digits: &str| {
        let colour = |digit: u8| if digit >= b'a' { digit - b'a' + 10 } else { digit & 15 };
        Frame::from_pixels(&Vec::from_iter(digits.bytes().map(colour)))
    };
    let frames = Vec::<&str>::deserialize(input)?.into_iter().map(frame);
    frames.collect::<Option<_>>().ok_or_else(|| de::Error::custom("not a screen"))
}
