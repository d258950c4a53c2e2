//! `gen-lean solve`: finds wins, and proves that none is shorter.

use std::num::NonZero;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use clap::Args;
use serde_json::json;

use super::check::Inputs;
use super::{Shared, with_lean};
use crate::plan::Plan;
use crate::prove::Prover;
use crate::recording::Action;
use crate::report::{Report, Verdict};
use crate::solve::{self, Level, Outcome, Solver, playback};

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
    let (model, plan) = args.inputs.load(shared, report)?;
    let levels = solve::levels(&plan);
    let wanted = choose(&levels, args.level)?;
    if let Some(path) = &args.out {
        playback::check_place(path)?;
    }
    let outcomes = with_lean(shared, report, |lean, report| {
        // A win in a model that is known to be wrong says nothing of the game.
        let replay = Prover::new(lean, &model, &plan)?.quick(report)?;
        report.forget_counts();
        Solver::new(lean, &model, &plan, &replay, args.effort.get())?.solve(&wanted)
    })?;
    for outcome in &outcomes {
        outcome.report(report);
        let theorem = outcome.settled.iter().map(|proof| proof.theorem.clone());
        report.theorems.extend(theorem);
    }
    if let Some(path) = &args.out {
        let game = game_id(&plan).unwrap_or(&model.manifest.game);
        save(path, game, &levels, &outcomes, report)?;
    }
    conclude(&outcomes, report);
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
    let certified = &plan.runs.all[plan.runs.certified];
    certified.run.recording.game_id.as_ref()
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

fn conclude(outcomes: &[Outcome], report: &mut Report) {
    let open: Vec<&Outcome> = (outcomes.iter().filter(|one| one.settled.is_none())).collect();
    let numbers = Vec::from_iter(open.iter().map(|one| (one.level.number + 1).to_string()));
    let unproved = format!("nothing is proved of level {}", numbers.join(", "));
    if open.is_empty() {
        report.conclude(Verdict::Proved, "Lean's kernel accepted every claim");
    } else if open.iter().all(|one| one.win().is_some() && !one.stopped) {
        report.conclude(
            Verdict::Replayed,
            format!("each win plays in the model, but {unproved}"),
        );
    } else {
        report.conclude(Verdict::Unchecked, unproved);
    }
}
