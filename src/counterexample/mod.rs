//! Groups the steps on which the replay failed by their cause, and describes the earliest of each.

mod pixels;

use std::collections::BTreeMap;

use anyhow::Result;

use crate::model::Model;
use crate::picture;
use crate::plan::{Plan, Played};
use crate::recording::Outcome;
use crate::replay::{Fault, Replay, StepSeen};
use crate::report::Failure;
use crate::toolchain::Cache;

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
    shortest: Option<Example<'a>>,
}

/// One failure for each cause, the one that the fewest actions reach first.
pub fn find(model: &Model, plan: &Plan, replay: &Replay, cache: &Cache) -> Result<Vec<Failure>> {
    let groups = group(plan, replay).into_iter();
    let mut found: Vec<_> = groups
        .filter_map(|(cause, group)| Some((cause, group.shortest?, group.count)))
        .collect();
    found.sort_by_key(|(_, example, _)| example.length);
    let describe = |(cause, example, count): (Cause, Example, usize)| {
        let mut failure = locate(plan, replay, &example, count);
        explain(&mut failure, model, replay, &cause, example.fault);
        if matches!(
            cause,
            Cause::FirstScreen(_) | Cause::Pixels(_) | Cause::Outcome(..)
        ) {
            let attempt = plan.attempt(example.played);
            pixels::add(&mut failure, attempt, example.length, example.fault, cache)?;
        }
        Ok(failure)
    };
    found.into_iter().map(describe).collect()
}

fn group<'a>(plan: &'a Plan, replay: &'a Replay) -> BTreeMap<Cause<'a>, Group<'a>> {
    let mut groups: BTreeMap<Cause, Group> = BTreeMap::new();
    for &played in &plan.played {
        let mut note = |cause, length, fired, fault: Option<&'a Fault>| {
            let group = groups.entry(cause).or_default();
            group.count += 1;
            if let Some(fault) = fault
                && group.shortest.is_none_or(|known| length < known.length)
            {
                group.shortest = Some(Example {
                    played,
                    length,
                    fired,
                    fault,
                });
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
    let recorded = match recorded {
        Outcome::GoesOn => "goes_on",
        Outcome::Won => "won",
        Outcome::Lost => "lost",
    };
    let mismatch = seen
        .fault
        .as_ref()
        .and_then(|fault| match fault.outcome.as_deref() {
            Some(outcome) if outcome != recorded => Some(Cause::Outcome(outcome, recorded)),
            _ => fault
                .drawing
                .is_some()
                .then_some(Cause::Pixels(&seen.fired)),
        });
    mismatch
        .into_iter()
        .chain(seen.broken.iter().map(|&rule| Cause::Rule(rule)))
}

fn locate(plan: &Plan, replay: &Replay, example: &Example, count: usize) -> Failure {
    let (run, attempt) = (
        &plan.runs.all[example.played.run].run,
        plan.attempt(example.played),
    );
    let steps = &attempt.steps[..example.length];
    Failure {
        claim: "grounded",
        run: run.name.clone(),
        line: steps.last().map_or(attempt.line, |step| step.line),
        level: attempt.level + 1,
        action: steps.last().map(|step| step.action.to_string()),
        action_in_words: steps.last().map(|step| picture::describe(step.action)),
        actions: steps.iter().map(|step| step.action.to_string()).collect(),
        fired: example
            .fired
            .iter()
            .map(|&rule| replay.rules[rule].clone())
            .collect(),
        before: example.fault.before.clone(),
        after: example.fault.after.clone(),
        others: count - 1,
        warning: run.other_version.clone(),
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
        Cause::FirstScreen(_) => "the model's start is not the level's first screen".to_owned(),
        Cause::Pixels(_) => "the model draws another screen than the recorded one".to_owned(),
        Cause::Outcome(ours, recorded) => {
            format!(
                "by the model {}, but in the recording {}",
                in_words(ours),
                in_words(recorded)
            )
        }
        Cause::Rule(rule) => {
            failure.claim = "consistent";
            let name = &replay.rules[rule];
            failure.rule = Some(name.clone());
            let suspect = match fault.drawing {
                Some(_) => "the screen differs too, so suspect `step`",
                None => "the screen is as recorded, so suspect the rule",
            };
            format!("the guard of `{name}` holds, but its effect does not; {suspect}")
        }
    };
    // Where one rule alone describes the step, that is where to look.
    if let (None, [only]) = (&failure.rule, &failure.fired[..]) {
        failure.rule = Some(only.clone());
    }
    let rule = failure.rule.as_ref().and_then(|name| model.rule(name));
    failure.file = rule.map(|rule| format!("{}:{}", model.shown(&rule.path), rule.line));
}
