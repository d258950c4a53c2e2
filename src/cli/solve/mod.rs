//! `gen-lean solve`: finds wins, and proves that none is shorter.

mod planning;

use std::num::NonZero;
use std::path::{Path, PathBuf};

use clap::Args;
use serde_json::json;

use super::check::{Inputs, agreeing};
use super::{Shared, with_lean};
use crate::author::plan::Goal;
use crate::author::prove::Prover;
use crate::author::running::{self, Running};
use crate::author::runs::{Firsts, Purpose};
use crate::author::solve::{self, Allowances, Effort, Outcome, Plans, Solver, playback};
use crate::base::{Result, bail, ensure};
use crate::format::v1::Plan;
use crate::lean::Lean;
use crate::model::Model;
use crate::play::Action;
use crate::show::report::Report;

#[derive(Args)]
pub struct Solve {
    #[command(flatten)]
    inputs: Inputs,
    /// Solve only this level, counted from 1
    #[arg(long, value_name = "N")]
    level: Option<NonZero<usize>>,
    /// Plan from where this recording ends
    #[arg(long, value_name = "RECORDING", conflicts_with_all = ["level", "out"])]
    after: Option<PathBuf>,
    /// Only plan: find good wins quickly, and prove nothing
    #[arg(long, conflicts_with = "effort")]
    no_proof: bool,
    /// Only prove: start from the recorded wins, and leave the planner out
    #[arg(long, conflicts_with_all = ["no_proof", "after", "afresh", "to", "to_rule"])]
    no_plan: bool,
    /// Plan without the recorded wins
    #[arg(long, requires = "no_proof", conflicts_with = "effort")]
    afresh: bool,
    /// What the plan is to reach
    #[arg(
        long,
        value_name = "GOAL",
        default_value = "win",
        requires = "no_proof",
        conflicts_with = "out"
    )]
    to: Goal,
    /// Plan a way to a step on which this rule fires
    #[arg(long, value_name = "RULE", value_hint = clap::ValueHint::Other)]
    #[arg(requires = "no_proof", conflicts_with_all = ["to", "out", "effort"])]
    to_rule: Option<String>,
    /// Write the wins as a list of actions, for `play` and for ARC-AGI-3-Agents
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// The most moves that the proof of one level may check [default: 200000, and 10000 for a lower bound]
    #[arg(long, value_name = "MOVES")]
    effort: Option<NonZero<u32>>,
}

pub fn run(args: &Solve, shared: &Shared, report: &mut Report) -> Result<()> {
    // Clap waives `requires` beside --effort, with which `--to win` must stay allowed.
    ensure!(args.no_proof || args.to == Goal::Win, "--to unknown cannot be used with --effort");
    if let Some(path) = &args.out {
        playback::check_place(path)?;
    }
    if args.no_proof { planning::run(args, shared, report) } else { prove(args, shared, report) }
}

fn prove(args: &Solve, shared: &Shared, report: &mut Report) -> Result<()> {
    let budget = shared.budget();
    let inputs = args.inputs.with_run(args.after.as_deref());
    let (model, runs) = &inputs.load(Purpose::Seal, &budget, report)?;
    let levels = solve::levels(&runs.plan);
    let mut wanted = choose(levels.iter().map(|level| level.number), args.level)?;
    let firsts = Firsts::load(model, &inputs.runs, None)?.0;
    let lean = &Lean::find(shared.lean(), budget)?;
    let prover = Prover { lean, model, runs };
    let outcomes = with_lean(lean, report, |report| {
        // A win in a model that is known to be wrong says nothing of the game.
        let replayed = agreeing(&prover, prover.replay()?, report)?;
        report.figures = None;
        let mut running = start_up(lean, model, firsts, shared)?;
        if let Some(recording) = &args.after {
            let start = planning::Start::after(&mut running, recording)?;
            report.warnings.extend(running.take_warnings());
            // Theorems speak only of a level's start.
            if start.resets || !running.is_level_start(&start.state) {
                let planned = planning::from_each(&mut running, &[start], Goal::Win, shared, lean)?;
                report.planned(&planned, Goal::Win);
                return Ok(None);
            }
            wanted = vec![start.state.level()];
        }
        if !args.no_plan {
            running.build_for_planner();
        }
        let (solver, mut plans) =
            (Solver::new(&prover, &replayed, Effort::of(args.effort))?, Plans::new(running));
        let wanted = Vec::from_iter(levels.iter().filter(|level| wanted.contains(&level.number)));
        let allowances = if args.no_plan {
            Allowances::NONE
        } else {
            plans.prepare()?;
            Allowances::within(lean.budget().time_left(), wanted.len(), solver.is_aided())
        };
        let outcomes = solver.solve(&wanted, &mut plans, allowances);
        report.warnings.append(&mut plans.warnings);
        outcomes.map(Some)
    })?;
    let Some(outcomes) = outcomes else { return Ok(()) };
    report.solved(&outcomes);
    if let Some(path) = &args.out {
        let win = |number: usize| -> Option<&[Action]> {
            let solved = outcomes.iter().find(|one| one.level.number == number);
            let level = levels.iter().find(|level| level.number == number)?;
            solved.and_then(Outcome::win).or(level.recorded.as_deref())
        };
        let game = game_id(&runs.plan).unwrap_or(&model.manifest.game);
        save(path, game, wanted.last().copied(), win, report)?;
    }
    Ok(())
}

pub(super) fn start_up(
    lean: &Lean,
    model: &Model,
    firsts: Firsts,
    shared: &Shared,
) -> Result<Running> {
    Running::start_up(
        lean,
        model.clone(),
        firsts,
        running::USUAL_DEADLINE.min(shared.limits().timeout),
    )
}

/// Levels count from 0, but for `only`.
fn choose(levels: impl Iterator<Item = usize>, only: Option<NonZero<usize>>) -> Result<Vec<usize>> {
    let levels = Vec::from_iter(levels);
    let Some(only) = only else { return Ok(levels) };
    if !levels.contains(&(only.get() - 1)) {
        let known = Vec::from_iter(levels.iter().map(|level| (level + 1).to_string()));
        bail!(
            "no recording shows the first screen of level {only}; they show levels {}",
            known.join(", ")
        );
    }
    Ok(vec![only.get() - 1])
}

/// With its version, which `model.toml` may leave out.
fn game_id(plan: &Plan) -> Option<&String> {
    plan.runs[plan.certified].recording.game_id.as_ref()
}

/// Playback starts at level 1, so a level that was not solved is played as it was recorded.
fn save<'a>(
    path: &Path,
    game: &str,
    last_level: Option<usize>,
    win: impl Fn(usize) -> Option<&'a [Action]>,
    report: &mut Report,
) -> Result<()> {
    let wanted = last_level.map_or(0, |last| last + 1);
    let wins: Vec<&[Action]> = (0..wanted).map_while(win).collect();
    if wins.len() < wanted {
        let (shown, level) = (path.display(), wins.len() + 1);
        let warning = format!("{shown} stops before level {level}, for which no win is known");
        report.warnings.push(warning);
    }
    report.warnings.extend(playback::warning_of_name(path, game));
    playback::write(path, game, &wins.concat())?;
    let shown = path.display().to_string();
    report.add(json!({"playback": shown}), format!("  playback  {shown}\n"))
}
