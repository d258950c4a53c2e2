//! Runs the command that model.toml names. It is the author's program, and only `--parse` gets here.

use std::io::Seek;
use std::path::{self, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};

use anyhow::Context;

use super::readings::{self, LARGEST_FILE, Readings};
use crate::base::Stop;
use crate::base::{Result, ensure};
use crate::lean::process::{self, Task};
use crate::lean::{Budget, Limits};
use crate::model::Model;
use crate::play::{Run, write_screens};

const USUAL_SECONDS: u32 = 60;
const STDERR_LINES: usize = 20;

pub struct Parsing<'a> {
    program: &'a str,
    arguments: &'a [String],
    /// The command, for messages.
    shown: String,
    folder: PathBuf,
    timeout: Duration,
}

impl<'a> Parsing<'a> {
    /// The parser gets no longer than `limit`, whatever the model asks for.
    pub fn new(model: &'a Model, limit: Duration) -> Result<Self> {
        let parser = model.manifest.parser.as_ref();
        let (program, arguments) = parser.and_then(|parser| parser.command.split_first()).context(
            "--parse needs a command under [parser] in model.toml, as in command = \"python3 parser.py\"",
        )?;
        let seconds = parser.and_then(|parser| parser.timeout).map_or(USUAL_SECONDS, u32::from);
        Ok(Self {
            program,
            arguments,
            shown: [std::slice::from_ref(program), arguments].concat().join(" "),
            folder: path::absolute(&model.folder)?,
            timeout: limit.min(Duration::from_secs(seconds.into())),
        })
    }

    /// Pipes a run's screens through the parser, in the model's folder.
    pub fn read(&self, run: &Run) -> Result<Readings> {
        let mut input = tempfile::tempfile()?;
        write_screens(&run.recording, &input)?;
        input.rewind()?;
        let mut command = match self.program.contains('/') {
            true => Command::new(self.folder.join(self.program)),
            false => Command::new(self.program),
        };
        command.args(self.arguments).current_dir(&self.folder);

        // One line too many shows the fault, so a parser that prints without end fills no memory.
        let mut room = run.recording.screens().count() + 1;
        let mut printed = String::new();
        let started = Instant::now();
        let budget =
            Budget::new(Limits { timeout: self.timeout, memory_mb: u64::MAX, ..Limits::default() });
        let task = Task { input: input.into(), ..Task::new(command, "parsing") };
        let ended = process::run(task, &budget, &mut |line| {
            if room > 0 && printed.len() <= LARGEST_FILE && !line.trim().is_empty() {
                room -= 1;
                printed.extend([line, "\n"]);
            }
        });
        let ended = ended.map_err(|error| self.stopped(run, error, started))?;

        let (shown, name) = (&self.shown, &run.name);
        let stderr: Vec<&str> = ended.stderr.trim_end().lines().collect();
        let stderr = stderr[stderr.len().saturating_sub(STDERR_LINES)..].join("\n");
        ensure!(
            ended.status.success(),
            "the parser `{shown}` failed on {name} ({})\n{stderr}",
            ended.status
        );
        ensure!(
            printed.len() <= LARGEST_FILE,
            "the parser `{shown}` printed more than {} MB for {name}",
            LARGEST_FILE >> 20
        );
        let read = readings::read("output", &printed, &run.recording).map_err(|stop| {
            Stop::Invalid(format!("the parser `{shown}`, given {name}: {}", stop.message()))
        })?;
        let file = readings::path_beside(run).display().to_string();
        Ok(Readings { file, ..read })
    }

    fn stopped(&self, run: &Run, stop: Stop, started: Instant) -> Stop {
        let shown = &self.shown;
        match stop {
            Stop::Unchecked(_) if started.elapsed() >= self.timeout => Stop::Unchecked(format!(
                "the parser `{shown}` did not finish {} within {} s. If it needs longer, raise \
                 `timeout` under [parser] in model.toml, and --timeout.",
                run.name,
                self.timeout.as_secs()
            )),
            Stop::Unchecked(cause) => {
                Stop::Invalid(format!("model.toml: the parser `{shown}`: {cause}"))
            }
            other => other,
        }
    }
}

/// A warning for each script that the command names and an archive would not hold.
pub fn sources_outside(model: &Model) -> Vec<String> {
    let words = model.manifest.parser.iter().flat_map(|parser| &parser.command);
    // A program with arguments is an interpreter.
    let scripts = words.clone().skip(usize::from(words.count() > 1));
    let outside = scripts.filter(|word| {
        model.folder.join(word).is_file()
            && !model.files.contains_key(word.trim_start_matches("./"))
    });
    let warning = |word| {
        format!(
            "the parser's {word} is not one of the model's files, so an archive will not hold it"
        )
    };
    outside.map(warning).collect()
}
