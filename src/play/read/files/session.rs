//! A play as baseline1 keeps it: a folder for each attempt, with a few files for each step.

use std::collections::BTreeMap;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use anyhow::{Context, Result, anyhow, bail, ensure};
use regex::Regex;

use super::shelf::Shelf;
use crate::play::read::damage::LFS_POINTER;
use crate::play::read::dialect::Mark;
use crate::play::read::entry::{Grids, Input, Screens};
use crate::play::read::flat::{Keys, Line, Said, Seen};
use crate::play::read::survey::Survey;
use crate::play::read::{Frame, hex, limits};

static ATTEMPT: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"^level_([0-9]{1,9})_attempt_([0-9]{1,9})$").expect("it is valid")
});
static FILE: LazyLock<Regex> = LazyLock::new(|| {
    let part = r"(?:(metadata)\.json|(frame|final|intermediate_[0-9]+)\.txt|\w+\.png)";
    Regex::new(&format!(r"^(?:initial|step_([0-9]{{1,9}}))_{part}$")).expect("it is valid")
});

/// By level, attempt and folder, and then by step, with 0 for the first screen.
#[derive(Default)]
pub struct Session(BTreeMap<(u64, u64, PathBuf), BTreeMap<usize, StepFiles>>);

#[derive(Default)]
struct StepFiles {
    metadata: Option<PathBuf>,
    intermediate: BTreeMap<u64, PathBuf>,
    last: Option<PathBuf>,
}

/// Takes the files of attempts out of `names`, into a session for each folder that holds some.
pub fn among(names: &mut Vec<PathBuf>) -> BTreeMap<PathBuf, Session> {
    let mut sessions = BTreeMap::new();
    names.retain(|name| add(&mut sessions, name).is_none());
    sessions
}

fn add(sessions: &mut BTreeMap<PathBuf, Session>, name: &Path) -> Option<()> {
    let (file, folder) = (FILE.captures(name.file_name()?.to_str()?)?, name.parent()?);
    let (level, attempt) = match folder.file_name() {
        // The folder that was named may be one attempt, under any name.
        None if !file[0].ends_with(".png") => (0, 0),
        None => return sessions.contains_key(folder).then_some(()),
        Some(attempt) => {
            let numbers = ATTEMPT.captures(attempt.to_str()?)?;
            (numbers[1].parse().ok()?, numbers[2].parse().ok()?)
        }
    };
    let session = sessions.entry(folder.parent().unwrap_or(folder).to_owned()).or_default();
    let steps = session.0.entry((level, attempt, folder.to_owned())).or_default();
    let files = steps.entry(file.get(1).map_or(Ok(0), |it| it.as_str().parse()).ok()?).or_default();
    match (file.get(2), file.get(3).map(|part| part.as_str().strip_prefix("intermediate_"))) {
        (Some(_), _) => files.metadata = Some(name.to_owned()),
        (_, Some(Some(place))) => _ = files.intermediate.insert(place.parse().ok()?, name.into()),
        (_, Some(None)) => files.last = Some(name.to_owned()),
        _ => {}
    }
    Some(())
}

impl Session {
    /// Each step, and each first screen that no step shows, counts as a line.
    pub fn read(self, shelf: &mut Shelf, mut survey: Survey) -> Result<Survey> {
        let mut shown = None;
        let mut before = None;
        for ((level, attempt, folder), steps) in self.0 {
            let follows = |(old, last)| [(old, last + 1), (old + 1, 1)].contains(&(level, attempt));
            if !before.replace((level, attempt)).is_none_or(follows) {
                let cause =
                    format!("an attempt is missing before {}", shelf.path(&folder).display());
                survey.warn(survey.files.len() + 1, &cause);
            }
            for (expected, (number, files)) in steps.into_iter().enumerate() {
                let Some(metadata) = files.metadata.as_ref().filter(|_| number == expected) else {
                    let start =
                        if expected == 0 { "initial" } else { &format!("step_{expected:04}") };
                    let missing = shelf.path(&folder.join(format!("{start}_metadata.json")));
                    bail!("{} is missing", missing.display());
                };
                let (path, at) = (shelf.path(metadata), survey.files.len() + 1);
                let json = text(shelf, metadata)?;
                let mut line = parse(at, &json).with_context(|| path.display().to_string())?;
                line.seen.screens = files.screens(shelf, survey.grids_of(at))?;
                let now = (line.seen.levels_completed, line.seen.screens.last.clone());
                let is_known = shown.replace(now.clone()) == Some(now);
                if number > 0 {
                    ensure!(line.said.is_some(), "{}: no `action_input`", path.display());
                } else if is_known && line.said.is_some_and(|said| said.input != Input::Reset) {
                    // A level's first files repeat the step that cleared the level before.
                    continue;
                } else {
                    line.said = None;
                }
                let entry = line.into_entry(Mark::AttemptFolders);
                survey.files.push(path.display().to_string());
                survey.tally.lines += 1;
                (entry.and_then(|entry| survey.take(at, entry)))
                    .with_context(|| path.display().to_string())?;
            }
        }
        Ok(survey.finished())
    }
}

impl StepFiles {
    fn screens(&self, shelf: &mut Shelf, keep: Grids) -> Result<Screens> {
        let Some(last) = &self.last else {
            // The writer saves none for `frame: []`.
            return Ok(Screens { grids: Some(0), ..Screens::default() });
        };
        let mut screens = Screens::default();
        for name in self.intermediate.values().chain([last]) {
            screens.push(screen(shelf, name)?, keep);
        }
        Ok(screens)
    }
}

fn parse(number: usize, json: &str) -> Result<Line> {
    let keys = Keys::parse(json.as_bytes()).context("this is no JSON object")?;
    Ok(Line { number, said: Said::of_line(&keys, true)?, seen: Seen::without_screens(&keys)? })
}

fn screen(shelf: &mut Shelf, name: &Path) -> Result<Frame> {
    let screen = hex::screen(&text(shelf, name)?);
    screen.map_err(|(line, cause)| anyhow!("{}:{line}: {cause}", shelf.path(name).display()))
}

fn text(shelf: &mut Shelf, name: &Path) -> Result<String> {
    let (path, most) = (shelf.path(name).display().to_string(), limits::STEP_FILE_BYTES);
    let text = std::io::read_to_string(shelf.open(name)?.take(most + 1)).context(path.clone())?;
    ensure!(text.len() as u64 <= most, "{path}: it is over the limit of {} MiB", most >> 20);
    ensure!(!text.starts_with(LFS_POINTER.0), "{path}: {}", LFS_POINTER.1);
    Ok(text.trim_start_matches('\u{feff}').to_owned())
}
