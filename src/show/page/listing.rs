//! `DIR/index.html`: the archives in a folder, whichever builds put them there.

use std::io::Read;
use std::path::Path;

use anyhow::Result;
use askama::Template;
use serde::Deserialize;

use super::marked::Marked;
use super::owned::{self, Kind};
use super::totals::Totals;
use super::{BASE_STYLE, counted, number, plural};
use crate::author::archive::{Aim, PAGE, RECORD, Turn, Zip};
use crate::model::{self, Manifest, manifest};
use crate::show::report::{Levels, Pixels, Rule, Score, Steps};

const STYLE: &str = include_str!("../../../templates/page/listing.css");
/// An archive's page has its game's first screen as its icon, within this many bytes of its start.
const HEAD_BYTES: u64 = 16_000;
const ICON: &str = "<link rel=\"icon\" href=\"data:image/png;base64,";

/// Real games have about ten levels.
const MOST_MARKS: usize = 40;

#[derive(Template)]
#[template(path = "page/listing.html")]
struct Listing {
    totals: Totals,
    games: Vec<Game>,
}

struct Game {
    folder: String,
    /// The game's id, without its version.
    id: String,
    record: Record,
    /// Whether the folder has another archive of the same model.
    has_twin: bool,
    summary: Marked,
    /// A PNG file in base 64.
    icon: Option<String>,
    /// The page beside the zip, if that is of this archive.
    download: Option<String>,
}

#[derive(Deserialize)]
pub struct Record {
    game: String,
    pub verdict: Aim,
    sha256: String,
    date: String,
    pub levels: Levels,
    pub steps: Steps,
    pixels: Option<Pixels>,
    #[serde(default)]
    rules: Vec<Rule>,
    /// Earlier releases did not write it.
    #[serde(default)]
    pub wins: Score,
    #[serde(default)]
    pub parser_trusted: bool,
}

/// Lists the archives in `out`. Returns a warning if another file has the list's place.
pub fn write_listing(out: &Path, _: &Turn) -> Result<Option<String>> {
    let mut games = Vec::new();
    for entry in fs_err::read_dir(out)? {
        let name = entry?.file_name();
        games.extend(name.to_str().and_then(|folder| Game::read(out, folder)));
    }
    games.sort_by(|a, b| (&a.record.game, &b.folder).cmp(&(&b.record.game, &a.folder)));
    for same in games.chunk_by_mut(|a, b| a.record.game == b.record.game) {
        let has_twin = same.len() > 1;
        same.iter_mut().for_each(|game| game.has_twin = has_twin);
    }
    let totals = Totals::of(games.iter().map(|game| (&*game.id, &game.record)));
    owned::write(&out.join(PAGE), Kind::Listing, &Listing { totals, games }.render()?)
}

impl Game {
    /// Returns `None` for anything but an archive with a page.
    fn read(out: &Path, folder: &str) -> Option<Self> {
        let open = |name: &str| {
            let path = out.join(folder).join(name);
            path.is_file().then(|| fs_err::File::open(path).ok())?
        };
        let text = |name: &str| std::io::read_to_string(open(name)?).ok();
        let record: Record = serde_json::from_str(&text(RECORD)?).ok()?;
        let manifest: Manifest =
            toml::from_str(&text(&format!("model/{}", manifest::FILE))?).ok()?;
        let mut head = Vec::new();
        open(PAGE)?.take(HEAD_BYTES).read_to_end(&mut head).ok()?;
        let head = String::from_utf8_lossy(&head);
        let icon = head.split_once(ICON).and_then(|(_, at)| at.split_once('"'));

        let name = model::name_in(folder)?;
        let (download, zip) = (format!("{name}.html"), Zip::path(out, name));
        let page = owned::read(&out.join(&download), Kind::Download)
            .filter(|_| !Zip::is_of_another_build(&zip, &record.sha256, record.verdict));
        Some(Self {
            folder: folder.to_owned(),
            id: manifest.game.split('-').next()?.to_owned(),
            has_twin: false,
            summary: Marked::prose(&manifest.summary),
            icon: icon.map(|(icon, _)| icon.to_owned()),
            download: (page.is_some_and(|page| page.contains(&record.sha256))).then_some(download),
            record,
        })
    }

    /// Our actions and the human baseline: each with its label, and as a percentage of the greater.
    fn bars(&self) -> Option<[(&'static str, u64, u64); 2]> {
        let (ours, human) = (self.record.wins.actions(), self.record.wins.human_baseline()?);
        let bar = |(label, actions)| (label, actions, 100 * actions / ours.max(human));
        Some([("Our actions", ours), ("Humans", human)].map(bar))
    }

    /// The class and the words of a level's mark. `level` counts from 1.
    fn standing(&self, level: usize) -> (&'static str, String) {
        match self.record.wins.of(level) {
            Some(win) if win.shortest => {
                ("shortest", format!("won in {}, proved shortest", counted(win.actions, "action")))
            }
            Some(win) => ("won", format!("won in {}", counted(win.actions, "action"))),
            None => ("open", "not won".to_owned()),
        }
    }
}
