//! `DIR/index.html`: the archives in a folder, whichever builds put them there.

use std::io::Read;
use std::path::Path;

use anyhow::Result;
use askama::Template;
use serde::Deserialize;

use super::marked::Marked;
use super::owned::{self, Kind};
use super::{STYLE, counted};
use crate::author::archive::{Aim, PAGE, RECORD, Turn, Zip};
use crate::model::{self, Manifest, manifest};
use crate::show::report::{Levels, Rule, Steps};

/// An archive's page has its game's first screen as its icon, within this many bytes of its start.
const HEAD_BYTES: u64 = 16_000;
const ICON: &str = "<link rel=\"icon\" href=\"data:image/png;base64,";

#[derive(Template)]
#[template(path = "page/listing.html")]
struct Listing {
    games: Vec<Game>,
}

struct Game {
    folder: String,
    record: Record,
    summary: Marked,
    /// A PNG file in base 64.
    icon: Option<String>,
    /// The page beside the zip, if that is of this archive.
    download: Option<String>,
}

#[derive(Deserialize)]
struct Record {
    game: String,
    verdict: Aim,
    sha256: String,
    date: String,
    levels: Levels,
    steps: Steps,
    rules: Vec<Rule>,
    #[serde(default)]
    parser_trusted: bool,
}

/// Lists the archives in `out`. Returns a warning if another file has the list's place.
pub fn write_listing(out: &Path, _: &Turn) -> Result<Option<String>> {
    let mut games = Vec::new();
    for entry in fs_err::read_dir(out)? {
        let name = entry?.file_name();
        games.extend(name.to_str().and_then(|folder| Game::read(out, folder)));
    }
    games.sort_by(|a, b| (&a.record.game, &b.folder).cmp(&(&b.record.game, &a.folder)));
    owned::write(&out.join(PAGE), Kind::Listing, &Listing { games }.render()?)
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
            summary: Marked::prose(&manifest.summary),
            icon: icon.map(|(icon, _)| icon.to_owned()),
            download: (page.is_some_and(|page| page.contains(&record.sha256))).then_some(download),
            record,
        })
    }
}
