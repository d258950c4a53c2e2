//! `gen-lean solve`: finds wins, and proves that none is shorter.

use std::num::NonZero;
use std::path::{Path, PathBuf};

use clap::Args;
use serde_json::json;

use super::check::{Inputs, agreeing};
use super::{Shared, with_lean};
use crate::author::prove::Prover;
use crate::author::solve::{self, Level, Outcome, Solver, playback};
use crate::base::{Result, bail};
use crate::format::v1::Plan;
use crate::lean::Lean;
use crate::play::Action;
use crate::show::report::Report;

#[derive(Args)]
pub struct Solve {
    #[command(flatten)]
    inputs: Inputs,
    /// Solve only this level, counted from 1
    #[arg(long, value_name = "N")]
    level: Option<NonZero<usize>>,
    /// Write the wins as a list of actions for the toolkit's playback
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// The most moves that the proof of one level may check
    #[arg(long, value_name = "MOVES", default_value_t = solve::USUAL_EFFORT)]
    effort: NonZero<u32>,
}

pub fn run(args: &Solve, shared: &Shared, report: &mut Report) -> Result<()> {
    let budget = shared.budget();
    let (model, runs) = &args.inputs.load(&budget, report)?;
    let levels = solve::levels(&runs.plan);
    let wanted = choose(&levels, args.level)?;
    if let Some(path) = &args.out {
        playback::check_place(path)?;
    }
    let lean = &Lean::find(shared.lean(), budget)?;
    let prover = Prover { lean, model, runs };
    let outcomes = with_lean(lean, report, |report| {
        // A win in a model that is known to be wrong says nothing of the game.
        let replayed = agreeing(&prover, prover.replay()?, report)?;
        report.figures = None;
        Solver::new(&prover, &replayed, args.effort.get())?.solve(&wanted)
    })?;
    report.solved(&outcomes);
    if let Some(path) = &args.out {
        let game = game_id(&runs.plan).unwrap_or(&model.manifest.game);
        save(path, game, &levels, &outcomes, report)?;
    }
    Ok(())
}

fn choose(levels: &[Level], only: Option<NonZero<usize>>) -> Result<Vec<&Level>> {
    let is_wanted = |level: &&Level| only.is_none_or(|only| only.get() == level.number + 1);
    let wanted: Vec<&Level> = levels.iter().filter(is_wanted).collect();
    if let Some(only) = only.filter(|_| wanted.is_empty()) {
        let known = Vec::from_iter(levels.iter().map(|level| (level.number + 1).to_string()));
        bail!(
            "no recording shows the first screen of level {only}; they show levels {}",
            known.join(", ")
        );
    }
    Ok(wanted)
}

/// With its version, which `model.toml` may leave out.
fn game_id(plan: &Plan) -> Option<&String> {
    plan.runs[plan.certified].recording.game_id.as_ref()
}

/// Playback starts at level 1, so a level that was not solved is played as it was recorded.
fn save(
    path: &Path,
    game: &str,
    levels: &[Level],
    outcomes: &[Outcome],
    report: &mut Report,
) -> Result<()> {
    let win = |number: usize| -> Option<&[Action]> {
        let solved = outcomes.iter().find(|one| one.level.number == number);
        let level = levels.iter().find(|level| level.number == number)?;
        solved.and_then(Outcome::win).or(level.recorded.as_deref())
    };
    let wanted = outcomes.last().map_or(0, |last| last.level.number + 1);
    let wins: Vec<&[Action]> = (0..wanted).map_while(win).collect();
    if wins.len() < wanted {
        let (shown, level) = (path.display(), wins.len() + 1);
        let warning = format!("{shown} stops before level {level}, for which no win is known");
        report.warnings.push(warning);
    }
    playback::write(path, game, &wins.concat())?;
    let shown = path.display().to_string();
    report.add(json!({"playback": shown}), format!("  playback  {shown}\n"))
}
