//! `gen-lean probe`: hunts for play on which a model and the real game disagree.

use std::num::NonZero;
use std::path::{Path, PathBuf};

use anyhow::Context;
use clap::Args;

use super::games::Games;
use super::serve::Asked;
use super::{Shared, with_lean};
use crate::author::probe::{self, Counted, Keeper};
use crate::author::real::{chance, recorded};
use crate::base::{Result, ensure, reject};
use crate::format::Kind;
use crate::format::v1::runs::ADDED;
use crate::game::Game;
use crate::lean::{Lean, Scratch};
use crate::model::Model;
use crate::show::report::{Real, Report};

/// Most games play about 1,000 a second.
const USUAL_STEPS: u32 = 48_000;
/// Lean compiles each reading, which is far slower than to compare a screen.
const USUAL_PARSED_STEPS: u32 = 3000;
const MOST_PARSED_STEPS: u32 = 100_000;

#[derive(Args)]
#[command(mut_arg("games", |games| games.required(true)))]
pub struct Probe {
    #[command(flatten)]
    asked: Asked,
    #[command(flatten)]
    games: Games,
    /// Fresh steps to try in the real game [default: those that fit in 48000 steps of play]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=10_000_000))]
    steps: Option<u32>,
    /// Probe only this level, counted from 1; can be repeated [default: all]
    #[arg(long, value_name = "N")]
    level: Vec<NonZero<usize>>,
    /// Repeat the play of an earlier probe [default: a new one]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// Write here each disagreement, and play that the model's runs lack, as recordings
    #[arg(long, value_name = "DIR", value_hint = clap::ValueHint::DirPath)]
    save: Option<PathBuf>,
    /// Also save one play with up to N steps of the most varied attempts, to keep as a run
    #[arg(long, value_name = "N", requires = "save", value_parser = clap::value_parser!(u16).range(1..=10_000))]
    tour: Option<u16>,
}

pub fn run(args: &Probe, shared: &Shared, report: &mut Report) -> Result<()> {
    let (budget, deadline) = (&shared.budget(), args.asked.deadline(shared));
    let (model, firsts, runs) = &args.asked.load_with_runs(shared, report)?;
    let parsing = args.asked.parsing_for_real_screens(model, shared)?;
    let is_parsed = model.manifest.kind() == Kind::Parsed;
    let steps = args.steps.unwrap_or(if is_parsed { USUAL_PARSED_STEPS } else { USUAL_STEPS });
    ensure!(
        !is_parsed || steps <= MOST_PARSED_STEPS,
        "with a parser, --steps is at most {MOST_PARSED_STEPS}"
    );
    let installed = &args.games.find(&model.manifest.game, runs)?.expect("--games is required");
    let lean = &Lean::find(shared.lean(), budget.clone())?;
    let game = Game::start(installed, budget, deadline)?;
    args.save.iter().try_for_each(|folder| prepare(folder))?;
    let seed = args.seed.map_or_else(chance::seed, Ok)?;
    let levels = game.levels;
    let mut real = Real { seed: Some(seed), ..Real::of(&game) };
    let probe = probe::Probe {
        known: &Vec::from_iter(runs.iter().flat_map(|run| run.attempts.clone())),
        only: &Vec::from_iter(args.level.iter().map(|level| level.get() - 1)),
        steps: usize::try_from(steps)?,
        counted: if args.steps.is_some() { Counted::Fresh } else { Counted::Played },
        keeps_lacking: args.save.is_some(),
        keeps_all: is_parsed,
        tour: args.tour.map(usize::from),
        lean,
        budget,
        model,
        firsts,
        installed,
        deadline,
        seed,
    };
    with_lean(lean, report, |report| {
        let mut probed = probe.run(game)?;
        report.warnings.append(&mut probed.warnings);
        real.steps = probed.levels.iter().map(|level| level.steps).sum();
        real.uncovered = probed.levels.iter().map(|level| level.uncovered).sum();
        real.ignored = probed.levels.iter().map(|level| level.ignored).sum();
        real.levels = (probed.levels.iter().filter(|level| level.steps > 0).count(), levels);
        report.add_probed(&real, &probed)?;
        let scratch = Scratch::new()?;
        let folder = args.save.as_deref().unwrap_or(scratch.path());
        let keeper = Keeper { lean, model, parsing: parsing.as_ref(), folder };
        let files = keeper.write(&probed)?;
        report.add_saved(if args.save.is_some() { &files } else { &[] })?;
        report.warnings.extend(files.first().and_then(|file| uncertified(model, file)));
        let failures = keeper.counterexamples(&files)?;
        report.show_failures(&failures, lean.cache())?;
        let is_wrong = probed.has_surprise() || !failures.is_empty();
        let mut stops = probed.stops.into_iter();
        if is_wrong {
            report.warnings.extend(stops.next().map(|stop| stop.message().to_owned()));
            reject!("{} disagrees with the real game", model.name);
        } else if let Some(stop) = stops.next() {
            return Err(stop);
        } else if real.steps == real.uncovered {
            reject!("the model covers no fresh step, so nothing was compared");
        }
        report.agreed("fresh steps");
        Ok(())
    })
}

/// Makes the folder now, so that no finding is lost for want of it.
fn prepare(folder: &Path) -> Result<()> {
    let shown = folder.display();
    ensure!(folder.is_dir() || !folder.exists(), "--save {shown} is not a folder");
    recorded::refuse_archives(folder)?;
    let made = fs_err::create_dir_all(folder).and_then(|()| Scratch::inside(folder));
    Ok(made.map(drop).with_context(|| format!("cannot write in --save {shown}"))?)
}

/// A model need not name its certified run only while it has no other, but for those in `runs/added`.
fn uncertified(model: &Model, saved: &Path) -> Option<String> {
    let (runs, saved) =
        (model.folder.join("runs").canonicalize().ok()?, saved.canonicalize().ok()?);
    let is_own = saved.starts_with(&runs) && !saved.starts_with(runs.join(ADDED));
    (is_own && model.manifest.certified.is_none()).then(|| {
        format!(
            "the model now has several runs: name the one with its wins as `certified` in model.toml, \
             or move the saved ones to runs/{ADDED}"
        )
    })
}
