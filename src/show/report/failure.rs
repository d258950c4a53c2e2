//! Lays out counterexamples: the first few in full, and the rest in two lines each.

use super::text::{listed, rows};
use super::world;
use crate::author::counterexample::{Cited, Failure};
use crate::play::words::levels;

const MOST_IN_FULL: usize = 3;
const MOST_IN_BRIEF: usize = 8;
const MOST_ACTIONS: usize = 12;

pub fn all(failures: &[Failure]) -> String {
    let (mut text, mut brief) = (String::new(), Vec::new());
    let steps = failures.chunk_by(|a, b| (&a.run, a.line) == (&b.run, b.line));
    for (number, causes) in steps.enumerate() {
        if number < MOST_IN_FULL {
            text += &in_full(&causes[0]);
            text.extend(causes[1..].iter().map(again));
        } else {
            brief.extend(causes);
        }
    }
    text + &in_brief(&brief)
}

fn title(failure: &Failure) -> String {
    let title = failure.message.lines().next().unwrap_or_default();
    format!("`{}` fails: {title}\n", failure.claim)
}

fn place(failure: &Failure) -> String {
    let step = match &failure.action_in_words {
        Some(action) => format!("step {}, {action}", failure.actions.len()),
        None => "first screen".to_owned(),
    };
    let Failure { run, line, level, .. } = failure;
    format!("{}:{line}, level {level}, {step}", run.replace('\n', "\\n"))
}

fn in_full(failure: &Failure) -> String {
    let is_step = failure.action.is_some();
    let no_rule = || is_step.then(|| "no rule's guard holds on this step".to_owned());
    let before = failure.before.as_deref();
    let rows = rows([
        ("at", Some(place(failure))),
        ("actions", actions(&failure.actions)),
        ("rule", broken_rule(failure)),
        ("board", failure.board.as_deref().map(world::shown)),
        ("before", before.map(world::shown)),
        (if is_step { "after" } else { "start" }, Some(world::after(before, &failure.after))),
        ("outcome", outcome(failure)),
        ("fired", cited(&failure.fired).or_else(no_rule)),
        ("pixels", pixels(failure)),
        ("differs", differs(failure)),
        ("reading", failure.reading_at.clone()),
        ("screens", failure.excerpt.clone()),
        ("picture", failure.picture.clone()),
        ("advice", failure.advice.map(str::to_owned)),
        ("look at", listed(failure.suspects.iter().map(heading))),
        ("how often", Some(how_often(failure))),
        ("warning", failure.warning.clone()),
    ]);
    format!("{}{rows}\n", title(failure))
}

/// A further cause at the step that was just shown.
fn again(failure: &Failure) -> String {
    let rows = rows([
        ("at", Some("the same step".to_owned())),
        ("rule", broken_rule(failure)),
        ("how often", Some(how_often(failure))),
    ]);
    format!("{}{rows}\n", title(failure))
}

fn in_brief(failures: &[&Failure]) -> String {
    if failures.is_empty() {
        return String::new();
    }
    let lines = failures.iter().take(MOST_IN_BRIEF).map(|failure| {
        let (title, place) = (title(failure), place(failure));
        format!("  {title}    at {place}; {} in all\n", failure.others + 1)
    });
    let count = failures.len();
    let lines = String::from_iter(lines);
    format!("More causes, which `--json` has in full: {count}\n{lines}\n")
}

fn outcome(failure: &Failure) -> Option<String> {
    let (ours, recorded) = (failure.outcome?, failure.recorded_outcome?);
    Some(match ours == recorded {
        true => format!("{ours}, as recorded"),
        false => format!("{ours} by the model, {recorded} in the recording"),
    })
}

fn pixels(failure: &Failure) -> Option<String> {
    Some(failure.message.split_once('\n')?.1.to_owned())
}

fn differs(failure: &Failure) -> Option<String> {
    let fields = world::differences(failure.view.as_ref()?, failure.reading.as_ref()?);
    Some(format!("(the model's view → the reading)\n{fields}"))
}

fn broken_rule(failure: &Failure) -> Option<String> {
    let code = failure.code.as_deref()?;
    Some(format!("{}\n{code}", failure.file.as_ref()?))
}

fn heading(cited: &Cited) -> String {
    match &cited.file {
        Some(file) => format!("{} ({file})", cited.name),
        None => cited.name.clone(),
    }
}

/// Docstrings say what the model believes of the step.
fn cited(all: &[Cited]) -> Option<String> {
    let one = |cited: &Cited| {
        let doc = cited.doc.iter().flat_map(|doc| world::wrapped(doc.split_whitespace()));
        heading(cited) + &String::from_iter(doc.map(|line| format!("\n  {line}")))
    };
    (!all.is_empty()).then(|| Vec::from_iter(all.iter().map(one)).join("\n"))
}

fn actions(actions: &[String]) -> Option<String> {
    let repeats: Vec<&[String]> = actions.chunk_by(|a, b| a == b).collect();
    let (earlier, last) = repeats.split_at(repeats.len().saturating_sub(MOST_ACTIONS));
    let cut = (!earlier.is_empty()).then(|| format!("({} earlier)", earlier.concat().len()));
    let last = last.iter().map(|same| match same.len() {
        1 => same[0].clone(),
        times => format!("{} ({times} times)", same[0]),
    });
    listed(cut.into_iter().chain(last))
}

/// A cause that spares most steps of its kind is a special case, and one that spares none is not.
fn how_often(failure: &Failure) -> String {
    let attempts = match failure.others {
        0 => "once".to_owned(),
        others => format!("{} times", others + 1),
    };
    let broke_rule = failure.advice.is_some();
    let peers = match (broke_rule, failure.agreeing) {
        (_, None) => String::new(),
        (_, Some(0)) => "; no step like it passes".to_owned(),
        (true, Some(steps)) => format!("; the rule holds on {steps} more"),
        (_, Some(steps)) => format!("; the same rules fire on {steps} more, which agree"),
    };
    format!("{attempts}, on {}{peers}", levels(&failure.levels))
}
