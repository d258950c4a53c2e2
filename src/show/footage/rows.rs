//! One short row for each step of `diff`.

use serde::Serialize;

use crate::play::Outcome;
use crate::play::footage::{Scene, Selection};
use crate::play::observe::{Change, Level, Move, Observed, Patch, Thing, Turn, offset};
use crate::play::pixels::{Pixel, bounds};

/// What does not fit in this many letters is only counted.
const WIDTH: usize = 120;
/// So few rows are never cut short.
const MOST_WHOLE: usize = 5;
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
    #[serde(skip)]
    scene: &'a Scene,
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
                scene,
            }));
        }
    }
    rows.sort_by_key(|row| (row.scene.line, row.line));
    rows
}

/// With a heading wherever an attempt starts.
pub fn text(rows: &[Row]) -> String {
    let width = if rows.len() <= MOST_WHOLE { usize::MAX } else { WIDTH };
    let scene = |rows: &[Row]| {
        let Scene { line, joined_after, .. } = rows[0].scene;
        let late = joined_after
            .map(|it| format!(", whose {} has no screen before it", super::in_words(it)));
        let heading =
            format!("level {}, from line {line}{}\n", rows[0].level, late.unwrap_or_default());
        heading + &String::from_iter(rows.iter().map(|row| row.text(width)))
    };
    rows.chunk_by(|one, next| one.scene.line == next.scene.line).map(scene).collect()
}

impl Row<'_> {
    fn text(&self, width: usize) -> String {
        let shot = self.step.shot;
        let mut parts = match self.unrecorded {
            true => vec!["its screen is not recorded".to_owned()],
            false => parts(self.change, width),
        };
        parts.extend((shot.grids > 1).then(|| format!("{} grids", shot.grids)));
        parts.extend((shot.outcome != Outcome::GoesOn).then(|| self.outcome.to_uppercase()));
        let under = self.step.clicked().map_or_else(String::new, |colour| format!(" on {colour}"));
        format!("{} {}{under}: {}\n", self.line, super::in_words(shot.input), parts.join("; "))
    }
}

fn parts(change: &Change, room: usize) -> Vec<String> {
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
        width <= room
    });
    all.extend(
        (all.len() < count)
            .then(|| format!("{} more, {} px in all", count - all.len(), change.pixels)),
    );
    all.extend(bars.iter().take(2).map(|it| match bars.len() {
        1 => format!("{} px {} -> {}", it.pixels, it.from, it.to),
        _ => recoloured(&[it]),
    }));
    all
}

fn place((x, y): Pixel) -> String {
    format!("({x},{y})")
}

/// The player is usually one of a kind, so such things come first. Many things of one size that go
/// one way are told together.
fn moves(moved_things: &[Move]) -> Vec<String> {
    let mut all = Vec::from_iter(moved_things);
    all.sort_by_key(|one| moved_things.iter().filter(|other| other.look == one.look).count() > 1);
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
    all.iter().copied().enumerate().filter_map(tell).collect()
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
