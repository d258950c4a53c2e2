//! The end of a sealed file: a kernel check of each part, and the theorems that follow from them.

use askama::Template;

use super::{Checkpoints, Purpose, readings};
use crate::author::replay::Replay;
use crate::base::Result;
use crate::format::Kind;
use crate::format::v1::{Plan, reference, syntax};
use crate::verify::Counts;

#[derive(Template)]
#[template(path = "game/checks.lean", escape = "none")]
struct Checks<'a> {
    kind: Words,
    plan: &'a Plan,
    replay: &'a Replay,
    /// The full name of the model, where that is not `model`.
    alias: Option<&'a str>,
    /// The namespace of the lemmas, and of those among them that depend on the kind of model.
    lemmas: &'a str,
    concluding: String,
    /// The definitions of the checkpoints that the kernel does not compute.
    printed: String,
    openings: Vec<Opening<'a>>,
    wins: Vec<Win>,
    levels: String,
    hits: String,
    guard_hits: String,
    counts: Counts,
}

/// The words that differ between the two kinds of model.
pub struct Words {
    pub draws: bool,
    /// The namespace of the claims.
    pub claims: &'static str,
    /// What a claim about the recorded play is applied to.
    pub subject: &'static str,
}

impl Words {
    pub fn of(kind: Kind) -> Self {
        match kind {
            Kind::Drawn => Self { draws: true, claims: kind.namespace(), subject: "model" },
            Kind::Parsed => Self {
                draws: false,
                claims: kind.namespace(),
                subject: "model GenLean.Readings.read",
            },
        }
    }
}

struct Opening<'a> {
    level: usize,
    label: &'a str,
    is_printed: bool,
    parts: Vec<Part>,
}

struct Part {
    id: usize,
    /// The world from which the kernel computes the one after it, if that is not printed.
    computed_from: Option<String>,
    pieces: Vec<Piece>,
}

/// The steps of one theorem, as the arguments of `Part.checked`.
struct Piece {
    start: String,
    steps: String,
    finish: String,
    count: usize,
    tally: String,
}

struct Win {
    /// The place among the certified attempts.
    index: usize,
    level: usize,
    route: usize,
}

/// A rule's name for a list of them: quoted, if it could pass for a line or an item of its own.
pub fn rule_name(name: &str) -> String {
    let quoted = format!("{name:?}");
    match quoted.len() == name.len() + 2 && !name.contains([',', '=']) {
        true => name.to_owned(),
        false => quoted,
    }
}

/// The line that the sealed file prints: rule names in sorted order, each with its hits.
pub fn guard_hits(hits: &[(String, usize)]) -> String {
    let mut hits: Vec<_> = hits.iter().collect();
    hits.sort();
    let pairs: Vec<String> =
        hits.iter().map(|(name, hits)| format!("{}={hits}", rule_name(name))).collect();
    format!("GUARD_HITS {}", pairs.join(","))
}

/// `lemmas` is the namespace in which `lean/GenLean/Check` is to be found.
pub fn checks(
    plan: &Plan,
    replay: &Replay,
    checkpoints: &Checkpoints,
    model_name: &str,
    lemmas: &str,
) -> Result<String> {
    let counts = replay.counts(plan);
    let openings = replay.openings.keys().map(|&id| {
        let opening = &plan.openings[id];
        Opening {
            level: opening.level,
            label: &opening.label,
            is_printed: checkpoints.openings.contains_key(&id),
            parts: opening.parts.clone().map(|id| part(plan, replay, checkpoints, id)).collect(),
        }
    });
    let win = |index: usize| Win {
        index,
        level: plan.attempt(plan.wins[index]).level,
        route: plan.wins[index].route,
    };
    let wins: Vec<Win> = replay.wins(plan).into_iter().map(win).collect();
    let hits =
        (counts.hits.iter()).map(|(name, hits)| format!("({}, {hits})", syntax::string(name)));
    let checks = Checks {
        kind: Words::of(plan.kind),
        plan,
        replay,
        alias: Some(model_name).filter(|&name| name != "model"),
        lemmas,
        concluding: format!("{lemmas}{}", if plan.kind == Kind::Parsed { ".Read" } else { "" }),
        printed: checkpoints.definitions(plan, "model")?,
        openings: openings.collect(),
        levels: syntax::list(wins.iter().map(|win| win.level.to_string()), 6),
        wins,
        hits: syntax::list(hits, 8),
        guard_hits: syntax::string(&guard_hits(&counts.hits)),
        counts,
    };
    let terms = replay.readings.as_ref().map(|spelled| readings(spelled, Purpose::Kernel));
    Ok(terms.transpose()?.unwrap_or_default() + &checks.render()?)
}

fn part(plan: &Plan, replay: &Replay, checkpoints: &Checkpoints, id: usize) -> Part {
    let part = &plan.parts[id];
    let after = |id| replay.parts.get(&id)?.checkpoint.as_ref().map(|_| format!("after{id}"));
    let known = |world: Option<String>| world.map_or("none".into(), |it| format!("(some {it})"));
    let first = || Some(format!("start{}", plan.openings[part.opening].label));
    let from = part.parent.map_or_else(first, after);
    let is_printed = checkpoints.worlds.is_some();
    let computed_from = from.clone().filter(|_| !is_printed && after(id).is_some());

    let cuts = replay.parts.get(&id).filter(|_| is_printed).map_or(&[][..], |seen| &seen.cuts);
    let (mut start, mut rest, mut done) = (known(from), format!("Recorded.part{id}"), 0);
    let mut pieces = Vec::new();
    let mut piece = |start, steps, finish, from: usize, to: usize| {
        let tally = replay.tally(plan, [id], from..to).numeral();
        pieces.push(Piece { start, steps, finish, count: to - from, tally });
    };
    for &(at, _) in cuts {
        let (world, count) = (format!("(some within{id}_{at})"), at - done);
        piece(start, format!("({rest}.take {count})"), format!("(some {world})"), done, at);
        (start, rest, done) = (world, format!("({rest}.drop {count})"), at);
    }
    piece(start, rest, known(part.continues.then(|| known(after(id)))), done, part.moves.len());
    Part { id, computed_from, pieces }
}
