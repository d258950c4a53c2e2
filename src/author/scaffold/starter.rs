//! The model that `new` writes for a recording.

use std::io::Write;
use std::path::Path;

use anyhow::Context;
use askama::Template;

use super::seen::Seen;
use super::{Created, Draw, Files};
use super::{leftovers, opening};
use crate::author::save;
use crate::base::{Result, ensure};
use crate::format::v1::normal;
use crate::format::v1::runs::is_game_id;
use crate::play::footage::Lines;
use crate::play::pixels::{Rect, describe, digits};
use crate::play::{self, Action, Attempt, Outcome};

/// Each field is spelled as the file that uses it needs.
struct Starter {
    game: String,
    certified: toml::Value,
    /// From 0, as Lean counts.
    level: usize,
    /// The Lean pattern of the one action that the model knows.
    action: String,
    /// The constructor of `Res` that it gives, and the function that tests for that.
    result: (&'static str, &'static str),
    changed: Vec<Rect>,
    seen: Seen,
}

/// Declares a template for each file, and `render`, which fills them all.
macro_rules! files {
    ($($name:ident: $path:literal),*) => {
        $(
            #[derive(Template)]
            #[template(path = $path, escape = "none")]
            struct $name<'a> {
                #[allow(dead_code, reason = "some files are the same for every game")]
                starter: &'a Starter,
            }
        )*

        fn render(starter: &Starter) -> Result<Files> {
            let texts = [$(($path, $name { starter }.render()?)),*];
            let file = |(path, text): (&str, String)| (path.replacen("new/", "", 1), (text + "\n").into_bytes());
            Ok(texts.map(file).into())
        }
    };
}

files! {
    Manifest: "new/model.toml",
    World: "new/Obj/World.lean",
    Terms: "new/Seen.lean",
    Levels: "new/Levels.lean",
    Step: "new/Step.lean",
    Render: "new/Render.lean",
    Rule: "new/Rule/FirstMove.lean",
    Model: "new/Model.lean"
}

pub fn from_recording(path: &Path, draw: Draw) -> Result<(Files, Created)> {
    let shown = path.display().to_string();
    let (name, bytes, warnings) = run_file(path)?;
    // The starter names lines, which must be those of its own copy.
    let mut copy = tempfile::NamedTempFile::new()?;
    let (recording, footage) = match play::is_shelved(path) {
        true => copy.write_all(&bytes).map(|()| play::film(copy.path(), Lines::default()))??,
        false => play::film(path, Lines::default())?,
    };
    let opening = opening::find(&recording.attempts).with_context(|| {
        format!(
            "{shown} has no move that a model could start from: one made on a level's first screen \
             that leaves some pixel as it was; `gen-lean inspect` shows what the file holds"
        )
    })?;
    // Where the lines name no game, the file's name usually starts with it.
    let named = || {
        name.split(['.', '-', '_', ' '])
            .next()
            .filter(|id| is_game_id(id))
            .unwrap_or("game")
            .to_owned()
    };
    let game = recording.game_id.clone().unwrap_or_else(named);
    ensure!(is_game_id(&game), "{shown}: {game:?} is not a game's id, such as `ar25-0c556536`");
    let seen = Seen::of(&footage)?;
    let message = format!(
        "It starts every level, and claims very little: what {} leaves alone as the first move of \
         level {}. Seen.lean has {}, and `gen-lean guide` says how to go on.",
        describe(opening.step.action),
        opening.level + 1,
        seen.in_words()
    );
    let mut files = render(&Starter {
        game: game.clone(),
        certified: name.as_str().into(),
        level: opening.level,
        action: match opening.step.action {
            Action::Click { x, y } => format!(".click {x} {y}"),
            key => format!(".{key:?}").to_lowercase(),
        },
        result: match opening.step.outcome {
            Outcome::GoesOn => ("ok", "isOk"),
            Outcome::Won => ("won", "isWon"),
            Outcome::Lost => ("lost", "isLost"),
        },
        changed: opening.changed,
        seen,
    })?;
    files.insert(format!("runs/{name}"), bytes);
    add_first_screens(&mut files, &recording.attempts, draw)?;
    Ok((files, Created { game, message, warnings: [warnings, recording.warnings].concat() }))
}

/// The name and the bytes of the model's run, and the warnings of any reading that this took.
fn run_file(path: &Path) -> Result<(String, Vec<u8>, Vec<String>)> {
    let whole = std::path::absolute(path)?;
    let name = whole.file_name().unwrap_or_default().display().to_string();
    if !play::is_shelved(path) {
        return Ok((name, fs_err::read(path)?, Vec::new()));
    }
    let recording = play::read(path)?;
    let stem = name.split('.').find(|part| !part.is_empty()).unwrap_or("play");
    let bytes = save::gzipped(normal::write(&recording))?;
    Ok((format!("{stem}.jsonl.gz"), bytes, recording.warnings))
}

/// Each level as a picture, and as text with one hexadecimal digit a pixel.
fn add_first_screens(files: &mut Files, attempts: &[Attempt], draw: Draw) -> Result<()> {
    for attempt in attempts {
        let level = attempt.level + 1;
        let path = format!("screens/level-{level}");
        if !files.contains_key(&format!("{path}.png")) {
            let text = digits(&attempt.first, Rect::SCREEN).join("\n") + "\n";
            files.insert(format!("{path}.txt"), text.into_bytes());
            files.insert(format!("{path}.png"), draw(&attempt.first, &format!("level {level}"))?);
        }
    }
    Ok(())
}
