//! Talks to `lean/Watch`, which elaborates a model and replays it in one lasting process.

use std::time::{Duration, Instant};

use askama::Template;
use serde::Deserialize;
use serde_json::json;

use super::{Line, Start};
use crate::base::{Result, Stop};
use crate::lean::resident::{Resident, Silence, TICK};
use crate::lean::{self, Lean, Message, Module, Scratch, interrupt};

/// To start again costs about this long, so work that nobody wants any more may take it to finish.
const GRACE: Duration = Duration::from_secs(1);

pub struct Host {
    process: Resident,
    /// The keys of the modules that models are elaborated on.
    imports: Vec<String>,
    is_busy: bool,
}

#[derive(Default)]
pub struct Answer {
    /// Each with the place of its file.
    pub errors: Vec<(usize, Message)>,
    pub lines: Vec<Line>,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Said {
    Error(usize, String),
    Done,
}

impl Host {
    pub fn start(lean: &Lean, imports: &[&Module]) -> Result<Self> {
        let text = lean::source("Watch/Main.lean").unwrap_or_default();
        let program = lean.ours("Watch", "gen-lean's library", &[], text)?;
        let names = Vec::from_iter(imports.iter().map(|module| format!("`{}", module.name())));
        let start = Start { entry: &format!("Watch.serve [{}]", names.join(", ")) }.render()?;
        let process = lean.afresh().interpret(&[imports, &[&program]].concat(), &start)?;
        Ok(Self { process, imports: keys(imports), is_busy: false })
    }

    /// Whether it can take a request about a model on these modules.
    pub fn suits(&self, imports: &[&Module]) -> bool {
        self.imports == keys(imports)
    }

    /// Whether it has left a request unanswered, and so is of no further use.
    pub fn is_busy(&self) -> bool {
        self.is_busy
    }

    /// `None` if Lean crashed or ran out of room.
    pub fn ask(
        &mut self,
        lean: &Lean,
        files: &[String],
        shares: &[String],
    ) -> Result<Option<Answer>> {
        let folder = Scratch::new()?;
        let paths = Vec::from_iter((0..shares.len()).map(|at| folder.path().join(at.to_string())));
        paths.iter().zip(shares).try_for_each(|(path, share)| fs_err::write(path, share))?;
        // Lean's messages are read as those of a file with one line before its text.
        let files = Vec::from_iter(files.iter().map(|text| format!("\n{text}")));
        self.is_busy = true;
        self.process.send(format!("{}\n", json!({ "files": files, "shares": paths })));

        let doing =
            if shares.is_empty() { "compiling the model" } else { "replaying the recordings" };
        let (mut answer, mut unwanted_since) = (Answer::default(), None);
        loop {
            interrupt::check()?;
            match lean.budget().check_clock("Lean", doing) {
                Err(Stop::Interrupted)
                    if unwanted_since.get_or_insert_with(Instant::now).elapsed() < GRACE => {}
                other => other?,
            }
            let line = match self.process.line(TICK) {
                Ok(line) => line,
                Err(Silence::Late | Silence::Interrupted) => continue,
                Err(_) => return Ok(None),
            };
            match (serde_json::from_str(&line), serde_json::from_str(&line)) {
                (Ok(seen), _) => answer.lines.push(seen),
                (_, Ok(Said::Error(file, json))) => {
                    answer.errors.extend(Message::error_in(&json).map(|error| (file, error)));
                }
                (_, Ok(Said::Done)) => break,
                _ => return Ok(None),
            }
        }
        self.is_busy = false;
        Ok(Some(answer))
    }
}

fn keys(modules: &[&Module]) -> Vec<String> {
    modules.iter().map(|module| module.key().to_owned()).collect()
}
