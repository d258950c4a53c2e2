//! The end of a sealed file: a kernel check of each part, and the theorems that follow from them.

use askama::Template;

use super::{Checkpoints, Purpose, readings};
use crate::author::replay::{Replay, Tally};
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
    /// The definitions of the checkpoints, unless the kernel computes them.
    printed: String,
    computed: bool,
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
    /// The namespace of the claims and of their lemmas.
    pub claims: &'static str,
    /// What a claim about the recorded play is applied to.
    pub subject: &'static str,
    setup: &'static str,
}

impl Words {
    pub fn of(kind: Kind) -> Self {
        match kind {
            Kind::Drawn => Self {
                draws: true,
                claims: kind.namespace(),
                subject: "model",
                setup: "(setup model)",
            },
            Kind::Parsed => Self {
                draws: false,
                claims: kind.namespace(),
                subject: "model GenLean.Readings.read",
                setup: "(Parsed.Check.setup model Readings.read)",
            },
        }
    }
}

struct Opening<'a> {
    level: usize,
    label: &'a str,
    parts: Vec<Part>,
}

struct Part {
    id: usize,
    parent: Option<usize>,
    /// Whether the model gets to its start, and whether it gets to an end that other parts follow.
    starts: bool,
    arrives: bool,
    continues: bool,
    tally: Tally,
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

pub fn checks(
    plan: &Plan,
    replay: &Replay,
    checkpoints: &Checkpoints,
    model_name: &str,
) -> Result<String> {
    let counts = replay.counts(plan);
    let openings = replay.openings.keys().map(|&id| {
        let opening = &plan.openings[id];
        Opening {
            level: opening.level,
            label: &opening.label,
            parts: opening.parts.clone().map(|id| part(plan, replay, id)).collect(),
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
        printed: checkpoints.definitions("model")?,
        computed: *checkpoints == Checkpoints::Computed,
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

fn part(plan: &Plan, replay: &Replay, id: usize) -> Part {
    let part = &plan.parts[id];
    let arrives = |id| (replay.parts.get(&id)).is_some_and(|seen| seen.checkpoint.is_some());
    Part {
        id,
        parent: part.parent,
        starts: part.parent.is_none_or(arrives),
        arrives: part.continues && arrives(id),
        continues: part.continues,
        tally: replay.tally(plan, [id]),
    }
}
