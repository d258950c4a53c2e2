//! The end of `diff`: what each action does and how often, and the bars and counters.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;
use serde_with::skip_serializing_none;

use super::rows::turned;
use crate::play::footage::Selection;
use crate::play::list::Input;
use crate::play::observe::{Bar, Budget, Counter, Level, Observed, budgets_in_words, offset};
use crate::play::{Action, Outcome, words};

const MOST_KINDS: usize = 7;
/// Of a thing that an action moves in more ways, only the usual ones are named.
const MOST_WAYS: usize = 3;
const MOST_COUNTERS: usize = 6;
const MOST_LINES: usize = 6;
const MOST_EXAMPLES: usize = 4;
/// These show where a mechanic stops. They are rare, and must not be cut off.
const TELLING: [&str; 4] = ["won", "lost", "nothing", "only the bar"];

#[derive(Serialize)]
pub struct Summary {
    actions: Vec<Habits>,
    bars: Vec<LevelBar>,
    counters: Vec<LevelCounter>,
    fogs: Vec<Fog>,
}

#[skip_serializing_none]
#[derive(Serialize)]
struct Habits {
    /// A click has no place here.
    action: String,
    /// The colour under a click.
    on: Option<u8>,
    steps: usize,
    /// The commonest first.
    kinds: Vec<Kind>,
    #[serde(skip)]
    word: String,
}

#[derive(Serialize)]
struct Kind {
    change: String,
    steps: usize,
    /// The first few.
    lines: Vec<usize>,
}

#[skip_serializing_none]
#[derive(Serialize)]
struct LevelBar {
    level: usize,
    #[serde(flatten)]
    bar: Bar,
    budget: Option<Budget>,
}

#[derive(Serialize)]
struct LevelCounter {
    level: usize,
    #[serde(flatten)]
    counter: Counter,
}

#[derive(Serialize)]
struct Fog {
    level: usize,
    colour: u8,
}

impl Summary {
    pub fn of(levels: &[Level], selection: &Selection) -> Self {
        let mut by_action = BTreeMap::<_, Vec<&Observed>>::new();
        let mut summary =
            Self { actions: Vec::new(), bars: Vec::new(), counters: Vec::new(), fogs: Vec::new() };
        for one in levels {
            for step in one.steps.iter().filter(|it| selection.has(one.number, it.shot.line)) {
                let number = match step.shot.input {
                    Input::Legal(action) => action.number(),
                    _ => Action::Click { x: 0, y: 0 }.number(),
                };
                by_action.entry((number, step.clicked())).or_default().push(step);
            }
            let level = one.number + 1;
            let bars =
                one.bars.iter().map(|&bar| LevelBar { level, bar, budget: one.budget(&bar) });
            summary.bars.extend(bars);
            let counters = one.counters().into_iter();
            summary.counters.extend(counters.map(|counter| LevelCounter { level, counter }));
            summary.fogs.extend(one.fog.map(|colour| Fog { level, colour }));
        }
        let habits = |((number, on), steps): ((u8, Option<u8>), Vec<&Observed>)| Habits {
            action: format!("ACTION{number}"),
            word: match on {
                Some(colour) => format!("click on {colour}"),
                None => super::in_words(steps[0].shot.input),
            },
            on,
            steps: steps.len(),
            kinds: kinds(&steps),
        };
        Self { actions: by_action.into_iter().map(habits).collect(), ..summary }
    }

    pub fn text(&self) -> String {
        let mut text = String::new();
        for habits in &self.actions {
            let kinds = habits.kinds.iter().enumerate();
            let kinds = kinds.filter(|(at, kind)| *at < MOST_KINDS || kind.is_telling());
            let mut kinds = Vec::from_iter(kinds.map(|(_, kind)| kind.text()));
            if let more @ 1.. = habits.kinds.len() - kinds.len() {
                kinds.push(format!("{more} rarer"));
            }
            let kinds = kinds.join("; ");
            text +=
                &format!("{}, {}: {kinds}\n", habits.word, words::counted(habits.steps, "step"));
        }
        let mut bars = BTreeMap::<Bar, Vec<&LevelBar>>::new();
        self.bars.iter().for_each(|one| bars.entry(one.bar).or_default().push(one));
        text.extend(bars.iter().map(|(bar, levels)| bar_text(bar, levels)));
        let mut counters = BTreeMap::<_, Vec<&LevelCounter>>::new();
        self.counters
            .iter()
            .for_each(|one| counters.entry(one.counter.rect).or_default().push(one));
        let mut counters = Vec::from_iter(counters.into_values());
        counters.sort_by_key(|levels| Reverse(levels.len()));
        text.extend(counters.iter().take(MOST_COUNTERS).map(|levels| counter_text(levels)));
        if let more @ 1.. = counters.len().saturating_sub(MOST_COUNTERS) {
            text += &format!("{more} more counters; --level shows those of one level\n");
        }
        let fog =
            |Fog { level, colour }: &Fog| format!("fog of colour {colour} on level {level}\n");
        text.extend(self.fogs.iter().map(fog));
        text
    }
}

impl Kind {
    fn is_telling(&self) -> bool {
        TELLING.contains(&&*self.change)
    }

    fn text(&self) -> String {
        let lines = Vec::from_iter(self.lines.iter().map(usize::to_string)).join(",");
        match self.is_telling() && self.change != "won" {
            true => format!("{} ({}, as on {lines})", self.change, self.steps),
            false => format!("{} ({})", self.change, self.steps),
        }
    }
}

/// Each kind counts once a step.
fn kinds(steps: &[&Observed]) -> Vec<Kind> {
    let moves = steps.iter().flat_map(|step| &step.change).flat_map(|change| &change.moved);
    let (mut looks, mut ways) = (BTreeMap::<_, usize>::new(), BTreeMap::<_, usize>::new());
    for one in moves {
        *looks.entry(&one.look).or_default() += 1;
        *ways.entry((&one.look, offset(one.from, one.to))).or_default() += 1;
    }
    let mut counts = BTreeMap::<String, Vec<usize>>::new();
    for step in steps {
        let mut kinds = BTreeSet::new();
        kinds.extend(
            (step.shot.outcome != Outcome::GoesOn).then(|| step.shot.outcome.word().into()),
        );
        if let Some(change) = &step.change {
            kinds.extend((change.pixels == 0).then(|| "nothing".to_owned()));
            let on_bars =
                change.recoloured.iter().filter(|it| it.bar).map(|it| it.pixels).sum::<usize>();
            kinds.extend(
                (on_bars == change.pixels && on_bars > 0).then(|| "only the bar".to_owned()),
            );
            kinds.extend(change.scroll.map(|_| "scroll".to_owned()));
            kinds.extend(change.fog.as_ref().map(|_| "fog moves".to_owned()));
            for one in &change.moved {
                let (look, (x, y)) = (&one.look, offset(one.from, one.to));
                kinds.extend(one.turn.map(|turn| format!("{look} {}", turned(turn))));
                let others = ways.range((look, (isize::MIN, 0))..(look, (isize::MAX, 0)));
                let is_few = others.take(MOST_WAYS + 1).count() <= MOST_WAYS;
                let is_usual = is_few || 4 * ways[&(look, (x, y))] >= looks[look];
                kinds.extend((one.from != one.to).then(|| match is_usual {
                    true => format!("{look} moves {x:+},{y:+}"),
                    false => format!("{look} moves some other way"),
                }));
            }
            kinds.extend(change.appeared.iter().map(|one| format!("{} appears", one.look)));
            kinds.extend(change.went.iter().map(|one| format!("{} goes", one.look)));
            kinds.extend(change.recoloured.iter().map(|patch| match (patch.redraws, patch.bar) {
                (_, true) => format!("bar {} -> {}", patch.from, patch.to),
                (Some(_), _) => "a place is redrawn".to_owned(),
                (None, _) => format!("{} -> {}", patch.from, patch.to),
            }));
        }
        kinds.into_iter().for_each(|kind| counts.entry(kind).or_default().push(step.shot.line));
    }
    let kind = |(change, lines): (String, Vec<usize>)| Kind {
        change,
        steps: lines.len(),
        lines: lines.into_iter().take(MOST_EXAMPLES).collect(),
    };
    let mut kinds = Vec::from_iter(counts.into_iter().map(kind));
    kinds.sort_by_key(|kind| Reverse(kind.steps));
    kinds
}

fn bar_text(bar: &Bar, levels: &[&LevelBar]) -> String {
    let numbers = Vec::from_iter(levels.iter().map(|one| one.level));
    let mut text = format!("bar {bar}, on {}\n", words::levels(&numbers));
    let budgets = Vec::from_iter(levels.iter().map(|one| one.budget));
    if let Some((fits, one)) = budgets_in_words(&budgets).zip(budgets.iter().flatten().next()) {
        text += &format!(
            "  if each action costs 1, it empties in {fits} actions, with .{}\n",
            one.rounding
        );
    }
    text
}

fn counter_text(levels: &[&LevelCounter]) -> String {
    let (rect, numbers) =
        (levels[0].counter.rect, Vec::from_iter(levels.iter().map(|one| one.level)));
    let lines = Vec::from_iter(levels.iter().flat_map(|one| &one.counter.lines));
    let first = Vec::from_iter(lines.iter().take(MOST_LINES).map(ToString::to_string)).join(",");
    let more = lines.len().saturating_sub(MOST_LINES);
    let more = if more > 0 { format!(" and {more} more") } else { String::new() };
    format!("counter {rect}, on {}: changes on lines {first}{more}\n", words::levels(&numbers))
}
