//! One short row for each step of `diff`.

use serde::Serialize;

use crate::play::Outcome;
use crate::play::footage::Selection;
use crate::play::observe::{Change, Level, Move, Observed, Patch, Thing, Turn, offset};
use crate::play::pixels::{Pixel, bounds};

/// What does not fit in this many letters is only counted.
const WIDTH: usize = 120;
const MOST_ALIKE: usize = 3;

#[derive(Serialize)]
pub struct Row<'a> {
    line: usize,
    /// From 1.
    level: usize,
    action: String,
    outcome: &'static str,
    grids: usize,
    #[serde(flatten)]
    change: &'a Change,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    unrecorded: bool,
    #[serde(skip)]
    step: &'a Observed<'a>,
    /// The line of its scene's first screen, which keeps interleaved plays apart.
    #[serde(skip)]
    scene: usize,
}

/// In the order of play.
pub fn selected<'a>(levels: &'a [Level], selection: &Selection) -> Vec<Row<'a>> {
    let mut rows = Vec::new();
    for level in levels {
        for (scene, steps) in level.by_scene() {
            let steps = steps.iter().filter(|step| selection.has(level.number, step.shot.line));
            rows.extend(steps.map(|step| Row {
                line: step.shot.line,
                level: level.number + 1,
                action: super::named(step.shot.input),
                outcome: step.shot.outcome.word(),
                grids: step.shot.grids,
                change: step.change.as_ref().unwrap_or(Change::NONE),
                unrecorded: step.change.is_none(),
                step,
                scene: scene.line,
            }));
        }
    }
    rows.sort_by_key(|row| (row.scene, row.line));
    rows
}

/// With a heading wherever an attempt starts.
pub fn text(rows: &[Row]) -> String {
    let scene = |rows: &[Row]| {
        let heading = format!("level {}, from line {}\n", rows[0].level, rows[0].scene);
        heading + &String::from_iter(rows.iter().map(Row::text))
    };
    rows.chunk_by(|one, next| one.scene == next.scene).map(scene).collect()
}

impl Row<'_> {
    fn text(&self) -> String {
        let shot = self.step.shot;
        let mut parts = match self.unrecorded {
            true => vec!["its screen is not recorded".to_owned()],
            false => parts(self.change),
        };
        parts.extend((shot.grids > 1).then(|| format!("{} grids", shot.grids)));
        parts.extend((shot.outcome != Outcome::GoesOn).then(|| self.outcome.to_uppercase()));
        let under = self.step.clicked().map_or_else(String::new, |colour| format!(" on {colour}"));
        format!("{} {}{under}: {}\n", self.line, super::in_words(shot.input), parts.join("; "))
    }
}

fn parts(change: &Change) -> Vec<String> {
    if change.pixels == 0 {
        return vec!["nothing".to_owned()];
    }
    let (bars, patches): (Vec<&Patch>, Vec<_>) = change.recoloured.iter().partition(|it| it.bar);
    let mut all = Vec::from_iter(change.scroll.map(|(x, y)| format!("scroll {x:+},{y:+}")));
    all.extend(moves(&change.moved));
    all.extend(change.fog.as_ref().map(|fog| format!("fog -{} +{} px", fog.shown, fog.hidden)));
    all.extend(change.appeared.iter().map(|one| thing(one, "appears at")));
    all.extend(change.went.iter().map(|one| thing(one, "goes from")));
    all.extend(
        patches
            .chunk_by(|one, next| one.redraws.is_some() && one.redraws == next.redraws)
            .map(recoloured),
    );
    let (mut width, count) = (0, all.len());
    all.retain(|part| {
        width += part.len() + 2;
        width <= WIDTH
    });
    all.extend(
        (all.len() < count)
            .then(|| format!("{} more, {} px in all", count - all.len(), change.pixels)),
    );
    all.extend(bars.iter().take(2).map(|it| format!("{} px {} -> {}", it.pixels, it.from, it.to)));
    all
}

fn place((x, y): Pixel) -> String {
    format!("({x},{y})")
}

/// Many things of one size that go one way are told together.
fn moves(all: &[Move]) -> Vec<String> {
    let way = |one: &Move| (one.look.size, offset(one.from, one.to), one.turn);
    let tell = |(at, one): (usize, &Move)| {
        let alike =
            Vec::from_iter(all.iter().filter(|other| way(other) == way(one)).map(|it| it.from));
        if alike.len() <= MOST_ALIKE || one.turn.is_some() {
            return Some(moved(one));
        }
        let (((width, height), (x, y), _), (first, last)) = (way(one), bounds(&alike)?);
        let (count, first, last) = (alike.len(), place(first), place(last));
        let is_first = all[..at].iter().all(|other| way(other) != way(one));
        is_first.then(|| format!("{count} of {width}x{height} in {first}-{last} move {x:+},{y:+}"))
    };
    all.iter().enumerate().filter_map(tell).collect()
}

fn moved(one: &Move) -> String {
    let way = if one.from == one.to { String::new() } else { format!(" -> {}", place(one.to)) };
    let turn = one.turn.map_or_else(String::new, |turn| format!(" {}", turned(turn)));
    format!("{} {}{way}{turn}", one.look, place(one.from))
}

pub(super) fn turned(turn: Turn) -> &'static str {
    match turn {
        Turn::Clockwise => "turns right",
        Turn::Anticlockwise => "turns left",
        Turn::Half => "turns round",
        Turn::Mirrored => "flips",
    }
}

fn thing(one: &Thing, verb: &str) -> String {
    format!("{} {verb} {}", one.look, place(one.at))
}

/// One patch, or all that redraw one place.
fn recoloured(patches: &[&Patch]) -> String {
    let Patch { from, to, rect, redraws, .. } = patches[0];
    match (patches.iter().map(|patch| patch.pixels).sum::<usize>(), redraws) {
        (pixels, Some(place)) => format!("{pixels} px redrawn in {place}"),
        (pixels, _) if pixels == rect.width * rect.height => format!("{rect} {from} -> {to}"),
        (pixels, _) => format!("{pixels} px in {rect} {from} -> {to}"),
    }
}
