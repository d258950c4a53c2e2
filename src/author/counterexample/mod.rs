//! Groups the steps on which the replay failed by their cause, and describes the earliest of each.

mod failure;
mod gaps;
mod screens;

use std::collections::{BTreeMap, BTreeSet};

use super::replay::{Fault, Replay, StepSeen};
use super::runs::Runs;
use super::seal::rule_name;
use crate::base::Result;
use crate::format::Kind;
use crate::format::v1::{Plan, Played};
use crate::lean::Budget;
use crate::model::{Declaration, Model};
use crate::play::Outcome;
use crate::play::pixels::describe;
pub use failure::{Cited, Failure, Screens};
pub use gaps::{Gap, GapKind, disagrees, gaps};

/// How many of the model's tests a failure names as suspects.
const MOST_TESTS: usize = 8;

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Cause<'a> {
    /// On this level.
    FirstScreen(usize),
    /// The model's outcome, and the recorded one.
    Outcome(&'a str, &'a str),
    /// On a step where these rules fired.
    Pixels(&'a [usize]),
    Rule(usize),
}

#[derive(Clone, Copy)]
struct Example<'a> {
    played: Played,
    /// The number of steps up to and including the one that fails.
    length: usize,
    fired: &'a [usize],
    fault: &'a Fault,
}

#[derive(Default)]
struct Group<'a> {
    count: usize,
    levels: BTreeSet<usize>,
    shortest: Option<Example<'a>>,
}

/// One failure for each cause, the one that the fewest actions reach first.
pub fn find(model: &Model, runs: &Runs, replay: &Replay, budget: &Budget) -> Result<Vec<Failure>> {
    let plan = &runs.plan;
    let groups = group(plan, replay).into_iter();
    let mut found: Vec<_> =
        groups.filter_map(|(cause, group)| Some((cause, group.shortest?, group))).collect();
    // The causes of one step stay together.
    found.sort_by_key(|(_, example, _)| {
        let played = example.played;
        (example.length, plan.attempt(played).level, played.run, played.attempt)
    });
    let describe = |(cause, example, group): (Cause, Example, Group)| {
        budget.afford(0)?;
        let cite_rule =
            |&rule: &usize| cite(model, &replay.rules[rule], model.rule(&replay.rules[rule]));
        let mut failure = Failure {
            fired: example.fired.iter().map(cite_rule).collect(),
            others: group.count - 1,
            levels: Vec::from_iter(group.levels),
            agreeing: agreeing(plan, replay, &cause, example.fired),
            ..locate(runs, &example)
        };
        explain(&mut failure, model, replay, &cause, example.fault);
        match plan.kind {
            Kind::Drawn => failure.screens = screens::differing(plan, &example)?,
            Kind::Parsed => screens::add_reading(&mut failure, runs, &example),
        }
        Ok(failure)
    };
    found.into_iter().map(describe).collect()
}

/// The number of steps that are like the failing one, and pass.
fn agreeing(plan: &Plan, replay: &Replay, cause: &Cause, fired: &[usize]) -> Option<usize> {
    let steps = plan.played.iter().flat_map(|&played| {
        (replay.steps(&plan.routes[played.route])).zip(&plan.attempt(played).steps)
    });
    let passing = steps.filter(|(seen, step)| match cause {
        Cause::Rule(rule) => seen.fired.contains(rule) && !seen.broken.contains(rule),
        _ => seen.fired == fired && mismatch(seen, step.outcome).is_none(),
    });
    (!fired.is_empty()).then(|| passing.count())
}

fn cite(model: &Model, name: &str, found: Option<&Declaration>) -> Cited {
    Cited {
        name: name.to_owned(),
        file: found.map(|found| format!("{}:{}", model.shown(&found.path), found.line)),
        doc: found.and_then(|found| found.doc.clone()),
    }
}

fn group<'a>(plan: &'a Plan, replay: &'a Replay) -> BTreeMap<Cause<'a>, Group<'a>> {
    let mut groups: BTreeMap<Cause, Group> = BTreeMap::new();
    for &played in &plan.played {
        let mut note = |cause, length, fired, fault: Option<&'a Fault>| {
            let group = groups.entry(cause).or_default();
            group.count += 1;
            group.levels.insert(plan.attempt(played).level + 1);
            if let Some(fault) = fault
                && group.shortest.is_none_or(|known| length < known.length)
            {
                group.shortest = Some(Example { played, length, fired, fault });
            }
        };
        let (attempt, route) = (plan.attempt(played), &plan.routes[played.route]);
        let opening = replay.openings.get(&route.opening);
        if let Some(fault) = opening.and_then(|seen| seen.fault.as_ref()) {
            note(Cause::FirstScreen(attempt.level), 0, &[], Some(fault));
        }
        for (index, (seen, step)) in replay.steps(route).zip(&attempt.steps).enumerate() {
            for cause in causes(seen, step.outcome) {
                note(cause, index + 1, &seen.fired, seen.fault.as_ref());
            }
        }
    }
    groups
}

fn causes(seen: &StepSeen, recorded: Outcome) -> impl Iterator<Item = Cause<'_>> {
    let broken = seen.broken.iter().map(|&rule| Cause::Rule(rule));
    mismatch(seen, recorded).into_iter().chain(broken)
}

/// How a step differs from the record, if it does.
fn mismatch(seen: &StepSeen, recorded: Outcome) -> Option<Cause<'_>> {
    let recorded = recorded.word();
    let fault = seen.fault.as_ref()?;
    match outcome(fault) {
        Some(outcome) if outcome != recorded => Some(Cause::Outcome(outcome, recorded)),
        _ => fault.differs().then_some(Cause::Pixels(&seen.fired)),
    }
}

fn outcome(fault: &Fault) -> Option<&'static str> {
    Some(match fault.outcome.as_deref()? {
        "won" => "won",
        "lost" => "lost",
        _ => "ok",
    })
}

fn locate(runs: &Runs, example: &Example) -> Failure {
    let (run, attempt) = (runs.origin(example.played), runs.plan.attempt(example.played));
    let steps = &attempt.steps[..example.length];
    let line = steps.last().map_or(attempt.line, |step| step.line);
    Failure {
        claim: "grounded",
        run: run.name.clone(),
        line,
        level: attempt.level + 1,
        action: steps.last().map(|step| step.action.to_string()),
        action_in_words: steps.last().map(|step| describe(step.action)),
        actions: steps.iter().map(|step| step.action.to_string()).collect(),
        board: example.fault.board.clone(),
        before: example.fault.before.clone(),
        after: example.fault.after.clone(),
        outcome: outcome(example.fault),
        recorded_outcome: steps.last().map(|step| step.outcome.word()),
        warning: run.caveat(attempt, line),
        ..Failure::default()
    }
}

fn explain(failure: &mut Failure, model: &Model, replay: &Replay, cause: &Cause, fault: &Fault) {
    let in_words = |outcome: &str| match outcome {
        "won" => "the level is won",
        "lost" => "the game is over",
        _ => "play goes on",
    };
    failure.message = match *cause {
        Cause::FirstScreen(_) | Cause::Pixels(_) if fault.view.is_some() => {
            "the model's view is not the recorded reading".to_owned()
        }
        Cause::FirstScreen(_) => "the model's start is not the level's first screen".to_owned(),
        Cause::Pixels(_) => "the model draws another screen than the recorded one".to_owned(),
        Cause::Outcome(ours, recorded) => {
            let (ours, recorded) = (in_words(ours), in_words(recorded));
            format!("by the model {ours}, but in the recording {recorded}")
        }
        Cause::Rule(rule) => {
            failure.claim = "consistent";
            let name = &replay.rules[rule];
            failure.rule = Some(name.clone());
            failure.code = model.rule(name).map(|rule| rule.code.clone());
            let suspect = if fault.differs() || failure.outcome != failure.recorded_outcome {
                "the step differs from the record too, so suspect `step`"
            } else {
                "the step matches the record, so suspect the rule, or a field that is not drawn"
            };
            failure.advice = Some(suspect);
            format!("the guard of `{}` holds, but its effect does not", rule_name(name))
        }
    };
    // Where one rule alone describes the step, that is where to look.
    if let (None, [only]) = (&failure.rule, &failure.fired[..]) {
        failure.rule = Some(only.name.clone());
    }
    let rule = failure.rule.as_ref();
    failure.file = rule.and_then(|name| cite(model, name, model.rule(name)).file);
    let shows = fault.view.as_ref().map_or("render", |_| "view");
    let fields: &[&str] = match cause {
        Cause::FirstScreen(_) => &["level", shows],
        Cause::Pixels(_) => &["step", shows],
        Cause::Outcome(..) | Cause::Rule(_) => &["step"],
    };
    let mut suspects = Vec::from_iter(fields.iter().map(|&field| (field, model.field(field))));
    match (cause, &failure.rule) {
        (Cause::Rule(_), Some(name)) => suspects.insert(0, (name, model.rule(name))),
        _ => {
            let tests = model.shared_tests(failure.fired.iter().map(|rule| &*rule.name));
            suspects
                .extend(tests.into_iter().take(MOST_TESTS).map(|test| (&*test.name, Some(test))));
        }
    }
    let suspect = |(name, found)| Cited { doc: None, ..cite(model, name, found) };
    failure.suspects = suspects.into_iter().map(suspect).collect();
}
