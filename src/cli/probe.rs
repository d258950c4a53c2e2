//! `gen-lean probe`: hunts for play on which a model and the real game disagree.

use std::path::PathBuf;

use clap::Args;

use super::games::Games;
use super::serve::Asked;
use super::{Shared, with_lean};
use crate::author::probe::{self, Counted, Keeper};
use crate::author::real::chance;
use crate::base::{Result, ensure, reject};
use crate::format::Kind;
use crate::game::Game;
use crate::lean::{Lean, Scratch};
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
    /// Repeat the play of an earlier probe [default: a new one]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// Write here each disagreement, and play that the model's runs lack, as recordings
    #[arg(long, value_name = "DIR", value_hint = clap::ValueHint::DirPath)]
    save: Option<PathBuf>,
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
    if let Some(folder) = args.save.as_ref().filter(|folder| folder.exists()) {
        ensure!(folder.is_dir(), "--save {} is not a folder", folder.display());
    }
    let installed = &args.games.find(&model.manifest.game, runs)?.expect("--games is required");
    let lean = &Lean::find(shared.lean(), budget.clone())?;
    let game = Game::start(installed, budget, deadline)?;
    let seed = args.seed.map_or_else(chance::seed, Ok)?;
    let mut real = Real { seed: Some(seed), ..Real::of(&game) };
    let probe = probe::Probe {
        known: &Vec::from_iter(runs.iter().flat_map(|run| run.attempts.clone())),
        steps: usize::try_from(steps)?,
        counted: if args.steps.is_some() { Counted::Fresh } else { Counted::Played },
        keeps_lacking: args.save.is_some(),
        keeps_all: is_parsed,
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
        report.add_probed(&real, &probed)?;
        let scratch = Scratch::new()?;
        let folder = args.save.as_deref().unwrap_or(scratch.path());
        let keeper = Keeper { lean, model, parsing: parsing.as_ref(), folder };
        let files = keeper.write(&probed)?;
        report.add_saved(if args.save.is_some() { &files } else { &[] })?;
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
