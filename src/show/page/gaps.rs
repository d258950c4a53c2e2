//! What a model leaves out. A proof says nothing of these, so the page names them first.

use super::Build;
use super::marked::Marked;
use super::shown::{counted, number};
use crate::format::Kind;
use crate::show::report::{Levels, Steps};

pub struct Gap {
    pub title: String,
    pub meaning: Marked,
    /// The kind of step that the replay can find, as `data-find` names it.
    pub find: Option<&'static str>,
}

pub fn find(build: &Build, levels: Levels, steps: Steps, python_rules: usize) -> Vec<Gap> {
    let figures = build.figures;
    let mut gaps = Vec::new();
    let mut note = |title: String, meaning: &str, find| {
        let meaning = Marked::prose(meaning);
        gaps.push(Gap { title, meaning, find });
    };
    if build.plan.kind == Kind::Parsed {
        let meaning = "The author's own program turned each screen into a reading. The claims are \
            about those readings, and nothing checks them against the pixels.";
        note("The screen parser is trusted".to_owned(), meaning, None);
    } else if let Some(pixels) = figures.pixels.filter(|pixels| pixels.ignored > 0) {
        let meaning = format!(
            "The model says nothing about these, out of {} on the screens that it covers. The \
            replay hatches them.",
            number(pixels.compared + pixels.ignored)
        );
        note(counted(pixels.ignored, "ignored pixel"), &meaning, None);
    }
    if levels.won < levels.total {
        let title = counted(levels.total - levels.won, "level") + " not won";
        let run = &build.plan.runs[build.plan.certified].name;
        let meaning = format!("`{run}` has no win there that the model follows to its end.");
        note(title, &meaning, None);
    }
    if steps.uncovered > 0 {
        let stray = build.plan.stray_steps();
        let mut meaning = "Nothing is claimed of a step from the point in an attempt where the \
            model answers `unknown`, nor of a level that it lacks."
            .to_owned();
        if stray > 0 {
            meaning += &format!(
                " The replay leaves out {} that no attempt holds, such as play before the first \
                known level start.",
                counted(stray, "step")
            );
        }
        let find = (steps.uncovered > stray).then_some("uncovered");
        note(counted(steps.uncovered, "uncovered step"), &meaning, find);
    }
    if steps.unexplained > 0 {
        let title = counted(steps.unexplained, "unexplained step");
        let meaning = "The model's `step` agrees with the record there, but no rule fires.";
        note(title, meaning, Some("unexplained"));
    }
    let untested = figures.rules.iter().filter(|rule| rule.hits == 0);
    let names = Vec::from_iter(untested.map(|rule| format!("`{}`", rule.name)));
    if !names.is_empty() {
        let meaning = format!("No recorded step fires {}.", names.join(" or "));
        note(counted(names.len(), "untested rule"), &meaning, None);
    }
    if python_rules > 0 {
        let meaning = "Python is shown as its author wrote it. Lean has not checked it.";
        note(counted(python_rules, "Python rule"), meaning, None);
    }
    gaps
}
