//! Replays one share of the steps in a Lean process of its own.

use askama::Template;

use super::Line;
use crate::base::{Result, bail};
use crate::format::Kind;
use crate::format::v1::syntax;
use crate::lean::{Lean, Module, Program, Scratch};
use crate::model::Model;

/// Lean could not run the model, and said this.
pub enum Crash {
    Starting(String),
    Running(String),
}

/// The end of a program that runs `entry`.
#[derive(Template)]
#[template(path = "game/start.lean", escape = "none")]
pub struct Start<'a> {
    pub entry: &'a str,
}

/// A Lean action that returns the function which replays a file.
pub(super) fn entry(model: &Model) -> String {
    let name = model.model_name();
    match model.manifest.kind() {
        Kind::Drawn => format!("GenLean.Replay.main _root_.{name}"),
        Kind::Parsed => format!("GenLean.Replay.parsed _root_.{name} GenLean.Readings.read"),
    }
}

pub(super) fn run(
    lean: &Lean,
    entry: &str,
    modules: &[&Module],
    input: &str,
) -> Result<Result<Vec<Line>, Crash>> {
    let folder = Scratch::new()?;
    let path = folder.path().join("steps.txt");
    fs_err::write(&path, input)?;
    let entry = &format!("do (← {entry}) {}", syntax::string(&path.display().to_string()));
    let program = Program {
        doing: "replaying the recordings",
        text: &Start { entry }.render()?,
        imports: modules,
        reads: &[path],
        args: &[],
    };
    let (mut lines, mut other, mut room) = (Vec::new(), String::new(), Ok(()));
    let ended = lean.run(&program, &mut |line| {
        if room.is_ok() {
            room = lean.budget().afford(20 * line.len() as u64);
            match serde_json::from_str(line) {
                Ok(line) => lines.push(line),
                Err(_) => other.extend([line, "\n"]),
            }
        }
    })?;
    room?;
    let (panic, _backtrace) =
        (ended.stderr.split_once("backtrace:")).unwrap_or((&ended.stderr, ""));
    Ok(match (ended.status.success(), other.trim_end()) {
        (true, "") => Ok(lines),
        (true, _) => bail!("the replay printed something unexpected"),
        (false, "") => Err(Crash::Running(panic.trim().to_owned())),
        (false, said) if lines.is_empty() => Err(Crash::Starting(said.to_owned())),
        (false, _) => Err(Crash::Running(panic.trim().to_owned())),
    })
}
