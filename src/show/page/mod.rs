//! The web page of an archive: one file that needs no network, and no script but for the replay.
//!
//! Each file here turns the build's results into plain fields for the template of its section.

mod cards;
mod cost;
mod film;
mod gaps;
mod listing;
mod marked;
mod owned;
mod proof;
mod recipe;
mod shown;
mod topic;
mod totals;

use std::path::{Path, PathBuf};

use askama::Template;
use base64::prelude::{BASE64_STANDARD, Engine};
use sha2::{Digest, Sha256};

use crate::author::replay::Replay;
use crate::author::runs::Runs;
use crate::author::solve::drawing::DrawnWins;
use crate::base::Result;
use crate::format::Kind;
use crate::format::v1::Plan;
use crate::model::{Manifest, Model};
use crate::show::report::{Figures, Levels, Pixels, Report, Score, Steps};
use crate::verify::Claims;
use cards::Cards;
pub use cost::Cost;
use film::Film;
use gaps::Gap;
pub use listing::write_listing;
use marked::Marked;
use proof::Proof;
use recipe::{Check, Recipe};
use shown::{counted, number, plural};

const BASE_STYLE: &str = include_str!("../../../templates/page/base.css");
const STYLE: &str = concat!(
    include_str!("../../../templates/page/replay.css"),
    include_str!("../../../templates/page/caption.css"),
    include_str!("../../../templates/page/cards.css"),
    include_str!("../../../templates/page/check.css"),
);
/// In import order. They are joined, because a page opened from a file cannot import a module.
const SCRIPTS: [&str; 9] = [
    include_str!("../../../templates/page/film.js"),
    include_str!("../../../templates/page/screen.js"),
    include_str!("../../../templates/page/story.js"),
    include_str!("../../../templates/page/caption.js"),
    include_str!("../../../templates/page/player.js"),
    include_str!("../../../templates/page/controls.js"),
    include_str!("../../../templates/page/address.js"),
    include_str!("../../../templates/page/copy.js"),
    include_str!("../../../templates/page/main.js"),
];

/// A longer licence or note gets only its link.
const MOST_CREDIT_BYTES: usize = 40_000;

/// What a finished build knows.
pub struct Build<'a> {
    pub model: &'a Model,
    pub runs: &'a Runs,
    pub plan: &'a Plan,
    pub replay: &'a Replay,
    /// `None` if the kernel was not run.
    pub proved: Option<&'a Claims>,
    pub drawn: &'a DrawnWins,
    pub score: &'a Score,
    pub report: &'a Report,
    pub figures: &'a Figures,
    pub cost: &'a Cost,
}

/// The zip that a page stands beside.
pub struct Download {
    page: PathBuf,
    zip: String,
    /// The archive's folder, which is both inside the zip and beside it.
    folder: String,
    size: String,
    files: usize,
}

pub struct Page {
    name: String,
    manifest: Manifest,
    check: Check,
    is_proved: bool,
    is_parsed: bool,
    levels: Levels,
    score: Score,
    steps: Steps,
    pixels: Option<Pixels>,
    summary: Marked,
    how_it_plays: Vec<Marked>,
    film: Film,
    gaps: Vec<Gap>,
    cards: Cards,
    proof: Proof,
    /// The licences and notes of the runs, by name. The page holds their screens, so it holds these.
    credits: Vec<(String, Option<String>)>,
}

#[derive(Template)]
#[template(path = "page/page.html")]
struct Html<'a> {
    page: &'a Page,
    download: Option<&'a Download>,
    /// What leads from the page to the archive's folder.
    base: String,
    /// The address of the folder's list.
    list: Option<&'static str>,
    recipe: Recipe,
    script: String,
    script_digest: String,
}

impl Download {
    pub fn new(zip: &Path, folder: &Path, bytes: usize, files: usize) -> Self {
        let name = |path: &Path| path.file_name().unwrap_or_default().display().to_string();
        Self {
            page: zip.with_extension("html"),
            zip: name(zip),
            folder: name(folder),
            size: shown::size(bytes),
            files,
        }
    }
}

impl Page {
    pub fn new(build: &Build) -> Result<Self> {
        let (model, &Figures { levels, steps, pixels, .. }) = (build.model, build.figures);
        let cards = Cards::new(build);
        let credit = |(name, text): (&String, &String)| {
            let text = (text.len() <= MOST_CREDIT_BYTES).then(|| text.clone());
            (name.clone(), text)
        };
        Ok(Self {
            name: model.name.clone(),
            manifest: model.manifest.clone(),
            check: Check::new(build)?,
            is_proved: build.proved.is_some(),
            is_parsed: build.plan.kind == Kind::Parsed,
            levels,
            score: build.score.clone(),
            steps,
            pixels,
            summary: Marked::prose(&model.manifest.summary),
            how_it_plays: Marked::paragraphs(&model.manifest.how_it_plays),
            film: Film::new(build)?,
            gaps: gaps::find(build, levels, steps, cards.python.len()),
            proof: Proof::new(build)?,
            cards,
            credits: build.runs.credits.iter().map(credit).collect(),
        })
    }

    /// One that goes into a zip has no list beside it, and so no link to one.
    pub fn in_archive(&self, is_zipped: bool) -> Result<String> {
        self.render(None, (!is_zipped).then_some("../index.html"))
    }

    /// Returns a warning if another file has the page's place.
    pub fn write_beside(&self, download: &Download) -> Result<Option<String>> {
        let html = self.render(Some(download), Some("index.html"))?;
        Ok(owned::write(&download.page, owned::Kind::Download, &html)?)
    }

    fn render(&self, download: Option<&Download>, list: Option<&'static str>) -> Result<String> {
        let lines = SCRIPTS.iter().flat_map(|file| file.split_inclusive('\n'));
        let script = String::from_iter(lines.filter(|line| !line.starts_with("import ")));
        let html = Html {
            page: self,
            download,
            list,
            base: download.map_or_else(String::new, |zip| format!("{}/", zip.folder)),
            recipe: self.check.recipe(download)?,
            script_digest: BASE64_STANDARD.encode(Sha256::digest(&script)),
            script,
        };
        Ok(html.render()?)
    }
}
