//! `solve --no-proof` and `solve --after`: the planner alone.

use std::path::Path;
use std::time::Duration;

use super::{Solve, save};
use crate::author::plan::{self, Allowance, Goal, Planner};
use crate::author::prove::Prover;
use crate::author::running::{Outcome, Running, State};
use crate::author::runs::{Purpose, Runs};
use crate::author::seal::rule_name;
use crate::base::{Result, Stop, bail, ensure};
use crate::cli::{Shared, with_lean};
use crate::lean::Lean;
use crate::model::Model;
use crate::play::Action;
use crate::show::report::{Planned, Report};

/// Of `--timeout`, for the report.
const SPARED: Duration = Duration::from_millis(500);

pub struct Start {
    pub state: State,
    /// Whether it is where a recording ends.
    follows: bool,
    /// Whether the real game needs a RESET to get there.
    pub resets: bool,
}

impl Start {
    fn of_level(running: &mut Running, level: usize) -> Result<Self> {
        Ok(Self { state: running.start(level, None)?, follows: false, resets: false })
    }

    /// The recording, and not the model, says whether the game is over.
    pub fn after(running: &mut Running, recording: &Path) -> Result<Self> {
        let followed = running.follow_whole(recording)?;
        let (shown, resets) = (recording.display(), followed.recorded == Outcome::Lost);
        ensure!(
            followed.recorded != Outcome::Won,
            "{shown} ends with a win, and shows no next level to plan"
        );
        if resets {
            running.warn_of_carried_state();
        }
        Ok(Self {
            state: if resets { followed.start } else { followed.end },
            follows: true,
            resets,
        })
    }
}

/// Takes recordings that are unfit for a proof, and a model that disagrees with them.
pub fn run(args: &Solve, shared: &Shared, report: &mut Report) -> Result<()> {
    let budget = shared.budget();
    let (model, mut firsts, _) = args.inputs.load_firsts(shared, report)?;
    if args.afresh {
        firsts.wins.clear();
    }
    let wanted = super::choose(firsts.screens.keys().copied(), args.level)?;
    ensure!(
        !wanted.is_empty() || args.after.is_some(),
        "no recording of {} shows a level's first screen; add one with --runs",
        model.name
    );
    let (wins, game) = (firsts.wins.clone(), model.manifest.game.clone());
    let lean = &Lean::find(shared.lean(), budget)?;
    let (planned, goal, id) = with_lean(lean, report, |report| {
        let mut running = super::start_up(lean, &model, firsts, shared)?;
        let starts = match &args.after {
            Some(recording) => vec![Start::after(&mut running, recording)?],
            None => wanted
                .iter()
                .map(|&level| Start::of_level(&mut running, level))
                .collect::<Result<_>>()?,
        };
        let goal = goal(args, running.rules())?;
        running.build_for_planner();
        report.warnings.extend(running.take_warnings());
        let runs = compare(args, lean, &model, report)?;
        let id = runs.as_ref().and_then(|runs| super::game_id(&runs.plan).cloned());
        let mut planned = from_each(&mut running, &starts, goal, shared, lean)?;
        let levels = runs.map(|runs| crate::author::solve::levels(&runs.plan)).unwrap_or_default();
        for one in planned.iter_mut().filter(|_| args.after.is_none() && goal == Goal::Win) {
            let level = levels.iter().find(|level| level.number == one.level);
            one.recorded = level.and_then(|level| level.recorded.clone());
        }
        Ok((planned, goal, id))
    })?;
    report.planned(&planned, goal);
    if let Some(path) = &args.out {
        let win = |level: usize| -> Option<&[Action]> {
            let found = planned.iter().find(|one| one.level == level).and_then(Planned::actions);
            found.or_else(|| Some(wins.get(&level)?.first()?))
        };
        save(path, &id.unwrap_or(game), wanted.last().copied(), win, report)?;
    }
    Ok(())
}

fn goal(args: &Solve, rules: &[String]) -> Result<Goal> {
    let Some(name) = &args.to_rule else { return Ok(args.to) };
    let Some(number) = rules.iter().position(|rule| rule == name) else {
        let known = Vec::from_iter(rules.iter().map(|rule| rule_name(rule))).join(", ");
        bail!("--to-rule: the model has no rule named {name:?}; its rules are [{known}]");
    };
    Ok(Goal::Rule(number.try_into()?))
}

/// Plans from each start in turn. What one leaves of `--timeout` goes to those after it.
pub fn from_each(
    running: &mut Running,
    starts: &[Start],
    goal: Goal,
    shared: &Shared,
    lean: &Lean,
) -> Result<Vec<Planned>> {
    let (planner, mut all) = (running.planner()?, Vec::new());
    for (done, start) in starts.iter().enumerate() {
        let share =
            lean.budget().time_left().saturating_sub(SPARED) / u32::try_from(starts.len() - done)?;
        let time = if shared.has_timeout() { share } else { share.min(plan::USUAL_TIME) };
        all.push(from(running, &planner, start, goal, time)?);
    }
    Ok(all)
}

fn from(
    running: &Running,
    planner: &Planner,
    start: &Start,
    goal: Goal,
    time: Duration,
) -> Result<Planned> {
    let position = running.position(&start.state);
    let plan = match start.state.outcome() {
        Outcome::Ok if time.is_zero() => {
            Err("Its search never began: --timeout was reached before its turn.")
        }
        Outcome::Ok => Ok(planner.plan(&position, goal, Allowance::Time(time))?),
        Outcome::Unknown => Err("Its search never began: the model does not know this position."),
        _ => Err(
            "Its search never began: play has ended in the model, though it goes on in the recording.",
        ),
    };
    let (follows, resets, is_under_way) =
        (start.follows, start.resets, !position.played.is_empty());
    Ok(Planned { level: position.level, follows, resets, is_under_way, plan, recorded: None })
}

/// Warns if the model disagrees with its recordings. Returns them if they are fit for a replay.
fn compare(args: &Solve, lean: &Lean, model: &Model, report: &mut Report) -> Result<Option<Runs>> {
    let compared = Runs::load(model, &args.inputs.runs, Purpose::Seal, None, lean.budget())
        .and_then(|runs| {
            let failures = Prover { lean, model, runs: &runs }.replay()?.failures;
            Ok((runs, failures))
        });
    let (runs, failures) = match compared {
        Ok(compared) => compared,
        Err(Stop::Interrupted) => return Err(Stop::Interrupted),
        Err(stop) => {
            let cause = stop.message().lines().next().unwrap_or_default();
            report
                .warnings
                .push(format!("the model was not compared with its recordings: {cause}"));
            return Ok(None);
        }
    };
    if let Some(first) = failures.first() {
        report.warnings.push(format!(
            "{} disagrees with the recorded play, as at {}:{} on level {}, so a plan may fail in \
             the real game; `gen-lean check --quick` shows how",
            model.name, first.run, first.line, first.level
        ));
    }
    Ok(Some(runs))
}
