//! Reads actions to play: from a recording or a playback file, from JSON, or from plain text.

mod json;
#[cfg(test)]
mod tests;
pub(super) mod text;

use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

pub use super::entry::Input;
use super::gather::{other_version, split};
use super::judge::Reading;
use super::lines::Lines;
use super::survey::Survey;
use super::{Frame, Outcome, files, limits};
pub(super) use json::REPEATING;
pub use json::action;

#[derive(Debug)]
pub struct List {
    name: String,
    pub cues: Vec<Cue>,
    /// Where a document names a level. Some count from 0 and some from 1, so it is not read.
    pub level_line: Option<usize>,
    pub warnings: Vec<String>,
}

/// One action of a list.
#[derive(Clone, Debug)]
pub struct Cue {
    pub line: usize,
    pub input: Input,
    /// Whether it is the first line of a play, in a recording or a playback file.
    pub opens_play: bool,
    /// The levels that a recording shows as cleared after it.
    pub cleared: Option<usize>,
    /// Whether it lacks a screen in a play that has them, so that its effect is not known.
    pub is_gap: bool,
    /// What a recording says of it, if it is in an attempt.
    pub outcome: Option<Outcome>,
    /// The level and the first screen of the attempt that a recording starts here.
    pub starts: Option<(usize, Frame)>,
}

impl Cue {
    pub(super) fn bare(line: usize, input: Input) -> Self {
        Self {
            line,
            input,
            opens_play: false,
            cleared: None,
            is_gap: false,
            outcome: None,
            starts: None,
        }
    }
}

/// What a file holds that is no recording. Each item has its line.
#[derive(Default)]
struct Listed {
    games: Vec<(String, usize)>,
    inputs: Vec<(usize, Input)>,
    level_line: Option<usize>,
    warning: Option<&'static str>,
}

impl Listed {
    fn read(bytes: &[u8]) -> Result<Self, (usize, anyhow::Error)> {
        let text = unpacked(bytes)?;
        if text.trim_start().starts_with(['[', '{']) {
            json::read(&text)
        } else {
            text::read(&text)
        }
    }
}

/// Whether a whole file is a list of actions. A lone number or word may be anything.
pub(super) fn is_list(bytes: &[u8]) -> bool {
    Listed::read(bytes).is_ok_and(|listed| listed.inputs.len() + listed.games.len() > 1)
}

impl List {
    /// Reads a file, or the one recording in a folder or zip.
    pub fn open(path: &Path, game_id: &str) -> Result<Self> {
        match files::is_shelved(path) {
            true => Self::of(files::only(path, None)?.survey, &[], game_id),
            false => Self::read(&path.display().to_string(), fs_err::File::open(path)?, game_id),
        }
    }

    /// Errors and warnings start with `name`. `game_id` is the model's.
    pub fn read(name: &str, mut input: impl Read, game_id: &str) -> Result<Self> {
        let mut head = Vec::new();
        (input.by_ref().take(limits::LIST_BYTES as u64 + 1).read_to_end(&mut head))
            .with_context(|| format!("cannot read {name}"))?;
        Self::of(Survey::of(name, head.chain(input)), &head, game_id)
    }

    /// `head` is the start of what was surveyed, with more than a list may have if there is more.
    fn of(mut survey: Survey, head: &[u8], game_id: &str) -> Result<Self> {
        let name = &survey.name.clone();
        let mut list = Self {
            name: name.to_owned(),
            cues: Vec::new(),
            level_line: None,
            warnings: Vec::new(),
        };
        let lost = survey.reading() == Reading::ActionsLost;
        let listed =
            (!survey.is_official() && !survey.serves() && !lost).then(|| Listed::read(head));
        let logged = survey.bare_actions.take().unwrap_or_default();
        let games = match listed {
            // A log knows its plays and its resets, but only a list takes a bare word or number.
            Some(Ok(Listed { games, inputs, level_line, warning })) => {
                let bare = inputs.iter().map(|&(line, input)| Cue::bare(line, input));
                let knows_more =
                    logged.len() > inputs.len() || logged.iter().skip(1).any(|cue| cue.opens_play);
                list.cues = if knows_more { logged } else { bare.collect() };
                list.level_line = level_line;
                list.warnings.extend(warning.map(|cause| format!("{name}: {cause}")));
                games
            }
            _ if !logged.is_empty() => {
                list.cues = logged;
                survey.games
            }
            Some(Err((line, cause))) if !survey.is_sound() => bail!("{name}:{line}: {cause:#}"),
            _ => {
                list.warnings.clone_from(&survey.sound()?.warnings);
                if let Some(refusal) = survey.refusal().filter(|_| lost) {
                    bail!("{name}: {refusal}");
                }
                // Nothing is compared here, so nothing is uncovered.
                list.warnings.retain(|warning| !warning.contains("uncovered"));
                list.cues = survey.cues;
                survey.games
            }
        };
        ensure!(!list.cues.is_empty(), "{name} has no actions");
        let most = limits::STEPS;
        ensure!(list.cues.len() <= most, "{name} has more than the limit of {most} actions");
        for (id, line) in games {
            ensure!(
                split(&id).0 == split(game_id).0,
                "{name}:{line}: these are actions of another game, {id:.64}; the model is of {game_id}"
            );
            list.warnings.extend(other_version(name, &id, game_id));
        }
        Ok(list)
    }

    /// For a game that is given each action as it stands.
    pub fn require_legal(&self) -> Result<()> {
        match self.cues.iter().find(|cue| cue.input == Input::IllegalClick) {
            Some(cue) => {
                bail!("{}: this click is off the screen, or lacks x and y", self.place(cue.line))
            }
            None => Ok(()),
        }
    }

    pub fn place(&self, line: usize) -> String {
        format!("{}:{line}", self.name)
    }
}

/// The text, unzipped and without byte-order marks, with each line where it was.
fn unpacked(bytes: &[u8]) -> Result<String, (usize, anyhow::Error)> {
    let mut lines = Lines::new(bytes).map_err(|error| (1, error.into()))?;
    let (mut text, mut number) = (String::new(), 1);
    let mut add = |lines: &mut Lines| {
        while lines.advance()? {
            text.extend((number..lines.number()).map(|_| '\n'));
            number = lines.number();
            let line = str::from_utf8(lines.text()).ok().filter(|line| !line.contains('\0'));
            text += line.context("the text is not UTF-8; save it as UTF-8")?;
            let (size, most) = (text.len().max(bytes.len()), limits::LIST_BYTES);
            ensure!(size <= most, "the list is larger than the limit of {} MiB", most >> 20);
        }
        Ok(())
    };
    add(&mut lines).map_err(|cause| (lines.number(), cause))?;
    Ok(text)
}
