//! `gen-lean play`: plays a list of actions in a model.

mod real;

use std::io;
use std::num::NonZero;
use std::path::{Path, PathBuf};

use anyhow::Context;
use clap::Args;

use super::games::Games;
use super::png::{self, save_sheet};
use super::serve::Asked;
use super::{Shared, with_lean};
use crate::author::running::playing::{self, Beginning, Event};
use crate::author::running::{Running, State};
use crate::base::{Result, ensure};
use crate::format::Kind;
use crate::lean::{Lean, interrupt};
use crate::model::Model;
use crate::play::is_shelved;
use crate::play::list::List;
use crate::show::picture::Sheet;
use crate::show::report::{Report, played};

#[derive(Args)]
pub struct Play {
    #[command(flatten)]
    asked: Asked,
    /// A file of actions, `-` for stdin, or the actions themselves: up up ACTION6 12,30
    #[arg(required = true, value_hint = clap::ValueHint::FilePath)]
    actions: Vec<String>,
    /// Begin at this level, counted from 1
    #[arg(long, value_name = "N")]
    level: Option<NonZero<usize>>,
    /// Begin where this recording ends
    #[arg(long, value_name = "RECORDING", conflicts_with = "level")]
    after: Option<PathBuf>,
    /// Draw the screens in this file
    #[arg(long, value_name = "FILE")]
    png: Option<PathBuf>,
    /// Print the totals, and not a row for each action
    #[arg(long)]
    summary: bool,
    #[command(flatten)]
    games: Games,
    /// Write the real game's play in this file, gzipped if its name ends in .gz
    #[arg(long, value_name = "RECORDING", requires = "games")]
    out: Option<PathBuf>,
}

pub fn run(args: &Play, shared: &Shared, report: &mut Report) -> Result<()> {
    if let Some(games) = &args.games.games {
        return real::run(args, games, shared, report);
    }
    let (model, firsts) = args.asked.load(shared, report)?;
    let list = read_list(args, &model.manifest.game, report)?;
    if let Some(path) = &args.png {
        check_place(path, &model)?;
    }
    let lean = &Lean::find(shared.lean(), shared.budget())?;
    with_lean(lean, report, |report| {
        let mut running = Running::start_up(lean, model, firsts, args.asked.deadline(shared))?;
        let played = play(args, &list, &mut running, report);
        report.warnings.extend(running.take_warnings());
        played
    })
}

/// Reports what was played even if the model then fails.
fn play(args: &Play, list: &List, running: &mut Running, report: &mut Report) -> Result<()> {
    let beginning = match (args.level, &args.after) {
        (Some(level), _) => Beginning::Level(level.get() - 1),
        (_, Some(recording)) => Beginning::After(running.follow(recording)?),
        (None, None) => {
            for file in args.actions.iter().map(Path::new).filter(|path| path.is_file()) {
                running.learn_starts(list, file)?;
            }
            Beginning::AsListed
        }
    };
    let (mut all, mut sheet, mut last) = (Vec::new(), Sheet::default(), Vec::<State>::new());
    let ended = playing::play(running, list, beginning, &mut |running, event| {
        let (state, title) = match event {
            Event::Began(state) => (state, format!("level {}", state.level() + 1)),
            Event::Played(one, state) => {
                let title = played::title(all.len() + 1, &one);
                all.push(one);
                (state, title)
            }
        };
        last = vec![state.clone()];
        if args.png.is_some() {
            sheet.add(title, running.screens(&last)?.remove(0));
        }
        Ok(())
    });
    report.add_played(&all, played::Player::Model, args.summary)?;
    ended?;
    if let Some(reading) = running.views(&last)?.pop().flatten() {
        report.add_reading(reading);
    }
    if let Some(path) = &args.png {
        check_place(path, &running.model)?;
        save_sheet(path, sheet, report)?;
    }
    Ok(())
}

fn read_list(args: &Play, game: &str, report: &mut Report) -> Result<List> {
    let (words, game) = (args.actions.clone(), game.to_owned());
    let mut list = interrupt::unless_raised(move || read(&words, &game))?;
    report.warnings.append(&mut list.warnings);
    Ok(list)
}

fn read(words: &[String], game: &str) -> Result<List> {
    let typed = || List::read("ACTIONS", words.join(" ").as_bytes(), game);
    Ok(match words {
        [dash] if dash == "-" => List::read("stdin", io::stdin().lock(), game)?,
        [path] if Path::new(path).exists() || is_shelved(path.as_ref()) => {
            List::open(path.as_ref(), game)?
        }
        [word] if could_be_a_path(word) => {
            typed().with_context(|| format!("there is no file {word}"))?
        }
        _ => typed()?,
    })
}

fn could_be_a_path(word: &str) -> bool {
    !word.contains(['[', '{']) && (word.contains(['.', '/']) || !word.contains([' ', ',']))
}

fn check_place(path: &Path, model: &Model) -> Result<()> {
    let name = &model.name;
    ensure!(
        model.manifest.kind() == Kind::Drawn,
        "{name} has its own parser, and draws nothing for --png"
    );
    png::check_place(path)
}
