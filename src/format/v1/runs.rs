//! Reads `runs/`, and the keys of `model.toml` that say what its files mean.

use std::collections::HashSet;
use std::io::{BufRead, BufReader, Read};
use std::sync::LazyLock;

use flate2::read::MultiGzDecoder;
use regex::Regex;
use serde::Deserialize;

use super::normal;
use crate::base::{Result, bail, reject};
use crate::format::{Files, Kind, files_in, is_litter};
use crate::lean::Budget;
use crate::play::Recording;

/// The folders that hold the recordings from `--runs` start with this.
pub const ADDED: &str = "added";

/// The names of the licences and notes of origin that may lie among the runs.
pub static CREDIT: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?i-u)^(licen[sc]e|copying|notice|provenance)[\w-]*(\.txt|\.md)?$")
        .expect("it is valid")
});

#[derive(Clone, Deserialize)]
pub struct Manifest {
    pub game: String,
    pub certified: Option<String>,
    pub levels: Option<usize>,
    pub parser: Option<serde::de::IgnoredAny>,
}

#[derive(Clone)]
pub struct Run {
    /// The path under `runs/`.
    pub name: String,
    pub recording: Recording,
    /// For a model with its own parser, the JSON of each screen's reading.
    pub readings: Vec<String>,
}

impl Manifest {
    pub(super) fn read(text: &str, budget: &Budget) -> Result<Self> {
        budget.afford(100 * text.len() as u64)?;
        match toml::from_str::<Self>(text) {
            Ok(Self { levels: Some(1001..), .. }) => reject!("model/model.toml: too many `levels`"),
            Ok(manifest) if is_game_id(&manifest.game) => Ok(manifest),
            Ok(_) => reject!("model/model.toml: `game` is not a game's id"),
            Err(error) => reject!("model/model.toml: {:.200}", error.message()),
        }
    }

    pub fn kind(&self) -> Kind {
        self.parser.map_or(Kind::Drawn, |_| Kind::Parsed)
    }

    /// The place of the run that `faithful` is about.
    pub fn certified(&self, names: &[&str]) -> Result<usize> {
        let game = &self.game;
        if let Some((given, wanted)) = self.certified.as_deref().map(|it| (it, portable(it))) {
            let own = wanted.strip_prefix("runs/").unwrap_or(&wanted);
            let tried = [given, &wanted, own, &format!("{ADDED}/{own}")];
            return match tried.iter().find_map(|it| names.iter().position(|name| name == it)) {
                Some(place) => Ok(place),
                None => bail!(
                    "model.toml: the certified run is `{wanted}`, but runs/ has no such recording of \
                     {game}\n(it may be missing, empty, or of another game); found: [{}]",
                    names.join(", ")
                ),
            };
        }
        let is_own =
            |&place: &usize| !(names[place].starts_with(ADDED) && names[place].contains('/'));
        match (&Vec::from_iter((0..names.len()).filter(is_own))[..], names) {
            (&[only], _) => Ok(only),
            (_, [_]) => Ok(0),
            (_, []) => bail!("runs/ has no recording of {game}"),
            (_, [first, ..]) => {
                bail!("model.toml: say which run is the certified one, as in certified = {first:?}")
            }
        }
    }
}

pub fn is_game_id(id: &str) -> bool {
    let plain = |c: char| c.is_ascii_alphanumeric() || matches!(c, '-' | '_');
    id.starts_with(|c: char| c.is_ascii_alphanumeric()) && id.chars().all(plain)
}

/// A path that `SHA256SUMS` and zips can hold, and that no reader takes for litter.
pub fn portable(path: &str) -> String {
    let path = path.replace(|c: char| c.is_control() || c == '\\', "_");
    let part = |name| format!("{}{name}", if is_litter(name) { "_" } else { "" });
    Vec::from_iter(path.split('/').map(part)).join("/")
}

/// The readings of `win.jsonl.gz` are `win.readings.jsonl`.
pub fn readings_beside(run: &str) -> String {
    let plain = run.strip_suffix(".gz").unwrap_or(run);
    format!("{}.readings.jsonl", plain.strip_suffix(".jsonl").unwrap_or(plain))
}

/// What stands before each screen's reading in its line, which `}` then ends.
pub fn reading_openings(recording: &Recording) -> impl Iterator<Item = String> {
    let screens = recording.screens().map(|(line, frame)| (line, frame.digest()));
    screens.map(|(line, digest)| format!(r#"{{"line":{line},"digest":"{digest}","reading":"#))
}

pub(super) fn unpacked(bytes: &[u8]) -> Box<dyn BufRead + '_> {
    match bytes.starts_with(&[0x1f, 0x8b]) {
        true => Box::new(BufReader::new(MultiGzDecoder::new(bytes))),
        false => Box::new(bytes),
    }
}

/// Every file must be a run, its readings, a credit or empty, so that none only looks checked.
pub fn read(files: &Files, manifest: &Manifest, budget: &Budget) -> Result<Vec<Run>> {
    let (mut runs, mut others, mut used) = (Vec::new(), Vec::new(), HashSet::new());
    let game = manifest.game.split('-').next();
    for (path, bytes) in files_in(files, "runs/") {
        let (name, mut opening) = (path["runs/".len()..].to_owned(), Vec::new());
        unpacked(bytes).take(normal::OPENING.len() as u64).read_to_end(&mut opening)?;
        if opening != normal::OPENING.as_bytes() {
            others.extend((!opening.is_empty() && !CREDIT.is_match(&name)).then_some(path));
            continue;
        }
        let recording = normal::read(path, unpacked(bytes), budget)?;
        others.extend(
            (recording.game_id.iter()).filter(|id| id.split('-').next() != game).map(|_| path),
        );
        let beside = readings_beside(path);
        let readings = match manifest.kind() {
            Kind::Drawn => Vec::new(),
            Kind::Parsed => readings(&beside, super::text(files, &beside)?, &recording, budget)?,
        };
        if manifest.kind() == Kind::Parsed && !used.insert(beside) {
            reject!("{path} shares its readings with another run");
        }
        runs.push(Run { name, recording, readings });
    }
    match others.iter().find(|path| !used.contains(**path)) {
        Some(path) => reject!("{path} is not a recording of {}", manifest.game),
        None => Ok(runs),
    }
}

fn readings(path: &str, text: &str, recording: &Recording, budget: &Budget) -> Result<Vec<String>> {
    budget.afford(4 * text.len() as u64)?;
    let (mut lines, mut readings) = (text.lines(), Vec::new());
    for opening in reading_openings(recording) {
        budget.afford(0)?;
        let reading = lines.next().and_then(|line| line.strip_prefix(&opening)?.strip_suffix('}'));
        match reading {
            Some(json) => readings.push(json.to_owned()),
            None => {
                reject!("{path}:{}: this is not the reading of the next screen", readings.len() + 1)
            }
        }
    }
    if lines.next().is_some() {
        reject!("{path} has more readings than its run has screens");
    }
    Ok(readings)
}
