//! `gen-lean show`: the screens of a recording, as digits, a picture or Lean. It needs no Lean.

use std::path::{Path, PathBuf};

use clap::Args;
use serde::Serialize;
use serde_json::json;
use serde_with::skip_serializing_none;

use super::looking::Looking;
use super::png;
use crate::author::terms;
use crate::base::{Result, ensure};
use crate::lean::interrupt;
use crate::play::footage::{Footage, Selection};
use crate::play::observe::Piece;
use crate::play::pixels::{Rect, colour};
use crate::play::{Frame, Outcome, observe};
use crate::show::footage::stills::{self, Shows, Still};
use crate::show::footage::{digits, objects};
use crate::show::picture::Sheet;
use crate::show::report::Report;

/// How much is printed of a level or an animation, unless `--all` is given.
const MOST_DIGITS: usize = 3 * Frame::PIXELS;
const MOST_CROPS: usize = 24;

#[derive(Args)]
pub struct Show {
    #[command(flatten)]
    looking: Looking,
    /// Crop to this rectangle
    #[arg(long, value_name = "X,Y,W,H")]
    rect: Option<Rect>,
    /// Also show the grids that lead to each line's screen
    #[arg(long, requires = "lines", conflicts_with_all = ["background", "lean_term"])]
    animation: bool,
    /// Show the level without what moves in it, and without its fog
    #[arg(long)]
    background: bool,
    /// List each piece of one colour, with its place and size, in place of the digits
    #[arg(long, conflicts_with_all = ["lean_term", "animation"])]
    objects: bool,
    /// Print every screen of a level or an animation, and not a few
    #[arg(long)]
    all: bool,
    /// Write a contact sheet in place of the digits
    #[arg(long, value_name = "FILE")]
    png: Option<PathBuf>,
    /// Print Lean: the crop as a sprite or, with no --rect or --lines, the level's background
    #[arg(long)]
    lean_term: bool,
    /// With --lean-term, print the mask of these colours, as in 9,12
    #[arg(long, value_name = "COLOURS", value_delimiter = ',', requires = "lean_term")]
    #[arg(value_parser = clap::value_parser!(u8).range(0..16))]
    mask: Vec<u8>,
}

#[skip_serializing_none]
#[derive(Serialize)]
struct Shown<'a> {
    #[serde(flatten)]
    still: &'a Still,
    rows: Vec<String>,
    term: Option<String>,
    objects: Option<Vec<Piece>>,
}

pub fn run(args: &Show, json: bool, report: &mut Report) -> Result<()> {
    args.png.iter().try_for_each(|path| png::check_place(path))?;
    let animated = args.looking.lines.clone().filter(|_| args.animation);
    let footage = args.looking.read(animated.unwrap_or_default(), report)?;
    let stills = args.stills(&footage, report)?;
    let lacks = |still: &&Still| {
        !args.rect().pixels().any(|(x, y)| args.mask.contains(&colour(&still.screen, x, y)))
    };
    if let Some(still) = stills.iter().filter(|_| !args.mask.is_empty()).find(lacks) {
        report.warnings.push(format!("the mask is empty at {}", still.heading()));
    }
    if args.is_overview() {
        report.add(json!({}), stills::contents(&footage) + "\n")?;
    }
    if json {
        let shown = stills.iter().take_while(|_| interrupt::check().is_ok()).map(|still| Shown {
            still,
            rows: still.rows(args.rect()),
            term: args.lean_term.then(|| args.term(still)),
            objects: args.objects.then(|| observe::pieces(&still.screen, args.rect())),
        });
        let screens = Vec::from_iter(shown);
        interrupt::check()?;
        report.add(json!({ "rect": args.rect(), "screens": screens }), "")?;
    } else if args.lean_term {
        let term = |still: &Still| {
            format!("-- {}; {}\n{}\n", still.heading(), args.rect(), args.term(still))
        };
        report.add(json!({}), String::from_iter(stills.iter().map(term)))?;
    } else if args.objects {
        let lists = Vec::from_iter(stills.iter().map(|still| objects::text(still, args.rect())));
        report.add(json!({}), lists.join("\n"))?;
    } else if args.png.is_none() {
        report.add_coloured(&args.digits(stills.clone()));
    }
    interrupt::check()?;
    args.png.iter().try_for_each(|path| args.picture(path, stills.clone(), report))
}

impl Show {
    fn rect(&self) -> Rect {
        self.rect.unwrap_or(Rect::SCREEN)
    }

    /// Unless lines are named.
    fn is_of_one_screen(&self) -> bool {
        self.lean_term || self.background || self.objects
    }

    fn is_overview(&self) -> bool {
        self.looking.selection().is_everything() && !(self.all || self.is_of_one_screen())
    }

    fn stills(&self, footage: &Footage, report: &mut Report) -> Result<Vec<Still>> {
        let mut selection = self.looking.selection();
        let has_lines = selection.lines.is_some();
        if selection.is_everything() && self.is_of_one_screen() {
            selection.level = footage.levels().into_keys().next();
        }
        if self.background
            || self.lean_term && !has_lines && self.rect.is_none() && self.mask.is_empty()
        {
            return backgrounds(footage, &selection, report);
        } else if self.is_overview() {
            return Ok(stills::overview(footage));
        }
        let mut stills = stills::selected(footage, &selection);
        if self.is_of_one_screen() && !has_lines {
            stills.truncate(1);
            return Ok(stills);
        }
        for scene in &footage.scenes {
            let shots = scene.shots.iter().filter(|shot| selection.has(scene.level, shot.line));
            for shot in shots.filter(|shot| shot.outcome == Outcome::Won && shot.screen.is_none()) {
                let warning =
                    format!("{}:{}: the solved board is not recorded", footage.name, shot.line);
                ensure!(!stills.is_empty(), "{warning}");
                report.warnings.push(warning);
            }
        }
        // A grid that repeats the one before is a pause.
        stills.dedup_by(|next, one| {
            next.shows == Shows::Tick && next.line == one.line && next.looks_like(one, self.rect())
        });
        Ok(stills)
    }

    fn term(&self, still: &Still) -> String {
        match (&self.mask[..], self.rect) {
            ([], None) => terms::frame(&still.screen),
            ([], Some(rect)) => terms::crop(&still.screen, rect),
            (colours, _) => terms::mask(&still.screen, self.rect(), colours),
        }
    }

    fn digits(&self, mut stills: Vec<Still>) -> String {
        let (rect, count) = (self.rect(), stills.len());
        let mut note = String::new();
        if self.is_overview() {
            stills.truncate(1);
            note += "\n--level N or --lines A-B shows other screens, and --png FILE every level\n";
        } else if !self.all && (self.animation || self.looking.lines.is_none()) {
            stills.dedup_by(|next, one| next.shows != Shows::Solved && next.looks_like(one, rect));
            stills =
                stills::thinned(stills, MOST_CROPS.min(MOST_DIGITS / (rect.width * rect.height)));
            if stills.len() < count {
                let shown = stills.len();
                note += &format!(
                    "\n{shown} of {count} screens; --all prints each, and --png FILE draws them\n"
                );
            }
        }
        Vec::from_iter(stills.iter().map(|still| digits::screen(still, rect))).join("\n") + &note
    }

    fn picture(&self, path: &Path, stills: Vec<Still>, report: &mut Report) -> Result<()> {
        let (mut sheet, count, most) =
            (Sheet::cropped(self.rect()), stills.len(), Sheet::MOST_SCREENS);
        if count > most {
            report
                .warnings
                .push(format!("the picture has {most} of the {count} screens, evenly spread"));
        }
        for still in stills::thinned(stills, most) {
            sheet.add_clicked(still.title(), still.click(), still.screen);
        }
        png::save_sheet(path, sheet, report)
    }
}

fn backgrounds(
    footage: &Footage,
    selection: &Selection,
    report: &mut Report,
) -> Result<Vec<Still>> {
    let mut stills = Vec::new();
    for level in observe::levels(footage, selection, interrupt::check)? {
        let (background, number) = (level.background(), level.number + 1);
        if background.hidden > 0 {
            let cause = match level.fog {
                Some(fog) => {
                    format!(
                        "are always under its fog, of colour {fog}, or under a thing that moves"
                    )
                }
                None => "are always under a thing that moves".to_owned(),
            };
            report.warnings.push(format!(
                "{} pixels of level {number} {cause}; they are as on its first screen",
                background.hidden
            ));
        }
        if background.scrolls {
            report
                .warnings
                .push(format!("level {number} scrolls, and this is only its first view"));
        }
        stills.push(Still::background(level.number, background.frame));
    }
    Ok(stills)
}
