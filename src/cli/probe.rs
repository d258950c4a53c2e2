//! `gen-lean probe`: hunts for play on which a model and the real game disagree.

use std::path::{Path, PathBuf};

use clap::Args;

use super::games::Games;
use super::serve::Asked;
use super::{Shared, with_lean};
use crate::author::probe::{self, Aim, Counted, Probed};
use crate::author::real::{chance, recorded};
use crate::author::runs::Parsing;
use crate::base::{Result, digest, ensure, reject};
use crate::format::Kind;
use crate::format::v1::normal;
use crate::game::Game;
use crate::lean::{Lean, Scratch};
use crate::model::Model;
use crate::play::Recording;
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
        let is_wrong =
            keep(&probed, args.save.as_deref(), (lean, model, parsing.as_ref()), report)?;
        let mut stops = probed.stops.into_iter();
        if is_wrong {
            report.warnings.extend(stops.next().map(|stop| stop.message().to_owned()));
            reject!("{} disagrees with the real game", model.name);
        } else if let Some(stop) = stops.next() {
            return Err(stop);
        } else if real.steps == real.uncovered {
            reject!("the model covers no fresh step, so nothing was compared");
        }
        report.agreed(&real, "fresh steps");
        Ok(())
    })
}

/// Writes the recordings, and shows their counterexamples. Returns whether the model is wrong.
fn keep(
    probed: &Probed,
    save: Option<&Path>,
    (lean, model, parsing): (&Lean, &Model, Option<&Parsing>),
    report: &mut Report,
) -> Result<bool> {
    let scratch = Scratch::new()?;
    let write = |folder: &Path, what: &str, recording: &Recording| -> Result<PathBuf> {
        let path = folder.join(file_name(what, recording));
        fs_err::create_dir_all(folder)?;
        if !path.exists() {
            recorded::write(&path, recording)?;
        }
        Ok(path)
    };
    let (mut saved, mut compared) = (Vec::new(), Vec::new());
    for (aim, level, recording) in &probed.found {
        let what = match aim {
            Aim::Surprise(_) => "wrong",
            Aim::Rule(_) => "rule",
            Aim::Win(_) => "win",
            Aim::Loss => "loss",
        };
        let path = write(
            save.unwrap_or(scratch.path()),
            &format!("{what}-level{}", level + 1),
            recording,
        )?;
        if !saved.contains(&path) {
            compared.extend((aim.is_surprise() || parsing.is_some()).then(|| path.clone()));
            saved.push(path);
        }
    }
    let counterexamples = |files: &[PathBuf]| match files {
        [] => Ok(Vec::new()),
        files => recorded::counterexamples(lean, model, files, parsing),
    };
    if !probed.all.is_empty() {
        // Readings are compared only now, so an attempt that fails on one is cut there, and not shrunk.
        let all = probed.all.iter().map(|recording| write(scratch.path(), "all", recording));
        let all = all.collect::<Result<Vec<_>>>()?;
        for failure in counterexamples(&all)? {
            let Some((_, whole)) =
                all.iter().zip(&probed.all).find(|(path, _)| path.ends_with(&failure.run))
            else {
                continue;
            };
            let what = format!("wrong-level{}", failure.level);
            let path = write(
                save.unwrap_or(scratch.path()),
                &what,
                &recorded::attempt_of(whole, &failure),
            )?;
            if !saved.contains(&path) {
                compared.push(path.clone());
                saved.push(path);
            }
        }
    }
    report.add_saved(if save.is_some() { &saved } else { &[] })?;
    let failures = counterexamples(&compared)?;
    report.show_failures(&failures, lean.cache())?;
    Ok(!failures.is_empty() || probed.found.iter().any(|(aim, ..)| aim.is_surprise()))
}

/// Named for its play, so that no probe replaces what another saved.
fn file_name(what: &str, recording: &Recording) -> String {
    let timeless = Recording { date: None, ..recording.clone() };
    let digest = digest::sha256(String::from_iter(normal::write(&timeless)).as_bytes());
    format!("{what}-{digest:.8}.jsonl.gz")
}
