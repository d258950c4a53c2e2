//! Writes actions in the `actions-only` dialect, which ARC-AGI-3-Agents plays back.

use std::path::Path;

use anyhow::Context;
use serde_json::{Value, json};

use crate::author::save;
use crate::base::{Result, ensure};
use crate::play::Action;

/// Fails unless `path` is free, or holds nothing but actions. A recording there would be lost.
pub fn check_place(path: &Path) -> Result<()> {
    let shown = path.display();
    ensure!(!path.is_dir(), "--out {shown} is a folder, not a file");
    ensure!(save::folder_of(path).is_dir(), "--out {shown} is in a folder that does not exist");
    if let Ok(old) = path.symlink_metadata() {
        // The new file takes the old one's place, which would destroy a link, a pipe or a device.
        ensure!(old.is_file(), "--out {shown} is not a regular file");
        let is_action = |line: &str| {
            let line: Value = serde_json::from_str(line).unwrap_or_default();
            line == json!({"data": {"action_input": line["data"]["action_input"]}})
        };
        ensure!(
            String::from_utf8_lossy(&fs_err::read(path)?).lines().all(is_action),
            "{shown} is not a list of actions, so it stays; choose another --out"
        );
    }
    Ok(())
}

/// ARC-AGI-3-Agents lists files by their ending, and reads the game and an id from between the dots.
pub fn warning_of_name(path: &Path, game: &str) -> Option<String> {
    let (name, short) = (path.file_name()?.to_string_lossy(), game.split('-').next()?);
    let parts = name.strip_suffix(".recording.jsonl").and_then(|stem| stem.split_once('.'));
    let plays = parts.is_some_and(|(first, _)| [short, game].contains(&first));
    (!plays).then(|| {
        format!(
            "`gen-lean play` takes {name}, but ARC-AGI-3-Agents plays a file only if it is named \
             like {short}.best.recording.jsonl"
        )
    })
}

/// Writes the RESET that starts a game, and then the actions.
pub fn write(path: &Path, game: &str, actions: &[Action]) -> Result<()> {
    let line = |id: u8, data: Value| {
        format!("{}\n", json!({"data": {"action_input": {"id": id, "data": data}}}))
    };
    let mut text = line(0, json!({"game_id": game}));
    text.extend(actions.iter().map(|action| match action {
        Action::Click { x, y } => line(action.number(), json!({"game_id": game, "x": x, "y": y})),
        _ => line(action.number(), json!({"game_id": game})),
    }));
    check_place(path)?;
    Ok(save::whole(path, text).with_context(|| format!("cannot write {}", path.display()))?)
}
