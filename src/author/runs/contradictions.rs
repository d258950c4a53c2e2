//! Finds recordings of one version that no model can fit together.

use std::collections::{BTreeMap, HashMap};

use crate::format::v1::Run;
use crate::play::{Action, Frame, Step};

const ADVICE: &str = "One may be edited or of another version. If the game does carry state across \
                      RESET, say `carries_state = true` in model.toml";
const MOST_WARNINGS: usize = 10;

/// One warning for each level and kind. `name` gives a run's name for messages.
pub fn among<'a>(runs: &'a [Run], game: &'a str, name: impl Fn(&Run) -> String) -> Vec<String> {
    let mut found = BTreeMap::new();
    let mut firsts = HashMap::<_, (&Frame, &Run, usize)>::new();
    // Each first screen and each step gets a number, by which the steps after it are filed.
    let mut roots = HashMap::new();
    let mut steps = HashMap::<(usize, Action), (usize, &Step, &Run)>::new();
    for run in runs {
        let version =
            run.recording.game_id.as_deref().filter(|id| id.contains('-')).unwrap_or(game);
        for attempt in &run.recording.attempts {
            let (level, first) = (attempt.level + 1, &attempt.first);
            let mut note = |(other, other_line): (&Run, usize), line: usize, what: &'static str| {
                found.entry((level, what)).or_insert_with(|| {
                    let (one, two) = (name(other), name(run));
                    format!("{one}:{other_line} and {two}:{line} contradict each other: in level {level}, {what}")
                });
            };
            let (known, other, line) =
                *firsts.entry((version, level)).or_insert((first, run, attempt.line));
            if known != first {
                note((other, line), attempt.line, "the first screens differ");
            }
            let next = roots.len() + steps.len();
            let mut at = *roots.entry((version, level, first)).or_insert(next);
            for step in &attempt.steps {
                let next = roots.len() + steps.len();
                let (number, known, other) =
                    steps.entry((at, step.action)).or_insert((next, step, run));
                let screens = known.screen.as_ref().zip(step.screen.as_ref());
                if known.outcome != step.outcome || screens.is_some_and(|(one, two)| one != two) {
                    note(
                        (other, known.line),
                        step.line,
                        "the same first screen and actions give other results",
                    );
                    break;
                } else if known.screen.is_none() {
                    (*known, *other) = (step, run);
                }
                at = *number;
            }
        }
    }
    found.into_values().take(MOST_WARNINGS).map(|fact| format!("{fact}. {ADVICE}")).collect()
}
