//! The end of a sealed file: a kernel check of each part, and the theorems that follow from them.

use anyhow::Result;
use askama::Template;

use super::{Purpose, readings, reference, syntax};
use crate::audit::Counts;
use crate::plan::{Plan, Route};
use crate::replay::Replay;

#[derive(Template)]
#[template(path = "game/checks.lean", escape = "none")]
struct Checks<'a> {
    kind: Kind,
    /// The full name of the model, where that is not `model`.
    alias: Option<&'a str>,
    checkpoints: Vec<Checkpoint<'a>>,
    openings: Vec<Opening<'a>>,
    attempts: Vec<String>,
    played: String,
    wins: Vec<Win>,
    levels: String,
    hits: String,
    guard_hits: String,
    counts: Counts,
}

/// The words that differ between the two kinds of model.
pub struct Kind {
    pub draws: bool,
    /// The namespace of the claims and of their lemmas.
    pub claims: &'static str,
    /// What a claim about the recorded play is applied to.
    pub subject: &'static str,
    setup: &'static str,
}

impl Kind {
    pub fn of(plan: &Plan) -> Self {
        match plan.readings {
            None => Self {
                draws: true,
                claims: "GenLean",
                subject: "model",
                setup: "(setup model)",
            },
            Some(_) => Self {
                draws: false,
                claims: "GenLean.Parsed",
                subject: "model GenLean.Readings.read",
                setup: "(Parsed.Check.setup model Readings.read)",
            },
        }
    }
}

struct Checkpoint<'a> {
    id: usize,
    world: &'a str,
}

impl Checkpoint<'_> {
    /// Lean looks for a numeral's instance without unfolding `model.World`.
    fn term(&self) -> String {
        match self
            .world
            .starts_with(|c: char| c == '-' || c.is_ascii_digit())
        {
            true => format!("by (conv => whnf); exact {}", self.world),
            false => self.world.to_owned(),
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
    start: String,
    finish: String,
    tally: String,
}

struct Win {
    /// The place among the certified attempts.
    index: usize,
    level: usize,
    route: usize,
}

/// The line that the sealed file prints: rule names in sorted order, each with its hits.
pub fn guard_hits(hits: &[(String, usize)]) -> String {
    let mut hits: Vec<_> = hits.iter().collect();
    hits.sort();
    let pairs: Vec<String> = hits
        .iter()
        .map(|(name, hits)| format!("{name}={hits}"))
        .collect();
    format!("GUARD_HITS {}", pairs.join(","))
}

pub fn checks(plan: &Plan, replay: &Replay, model_name: &str) -> Result<String> {
    let counts = replay.counts(plan);
    let checkpoints = replay.parts.iter().filter_map(|(&id, seen)| {
        let world = seen.checkpoint.as_deref()?;
        Some(Checkpoint { id, world })
    });
    let openings = replay.openings.keys().map(|&id| {
        let opening = &plan.openings[id];
        Opening {
            level: opening.level,
            label: &opening.label,
            parts: opening
                .parts
                .clone()
                .map(|id| part(plan, replay, id))
                .collect(),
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
        kind: Kind::of(plan),
        alias: Some(model_name).filter(|&name| name != "model"),
        checkpoints: checkpoints.collect(),
        openings: openings.collect(),
        attempts: (plan.routes.iter().enumerate())
            .map(|(id, route)| evidence(plan, replay, id, route))
            .collect(),
        played: reference::attempts(&plan.played),
        levels: syntax::list(wins.iter().map(|win| win.level.to_string()), 6),
        wins,
        hits: syntax::list(hits, 8),
        guard_hits: syntax::string(&guard_hits(&counts.hits)),
        counts,
    };
    let terms = replay
        .readings
        .as_ref()
        .map(|spelled| readings(spelled, Purpose::Kernel));
    Ok(terms.transpose()?.unwrap_or_default() + &checks.render()?)
}

fn part(plan: &Plan, replay: &Replay, id: usize) -> Part {
    let part = &plan.parts[id];
    let after = |id: usize| match replay
        .parts
        .get(&id)
        .and_then(|seen| seen.checkpoint.as_ref())
    {
        Some(_) => format!("(some after{id})"),
        None => "none".to_owned(),
    };
    let start = || format!("(some opening{}.world)", plan.openings[part.opening].label);
    let tally = replay.tally(plan, [id]);
    Part {
        id,
        start: part.parent.map_or_else(start, after),
        finish: match part.continues {
            true => format!("(some {})", after(id)),
            false => "none".to_owned(),
        },
        tally: format!(
            "⟨{}, {}, {}, {}, {}, {:?}⟩",
            tally.steps, tally.covered, tally.unexplained, tally.screens, tally.pixels, tally.hits
        ),
    }
}

fn evidence(plan: &Plan, replay: &Replay, id: usize, route: &Route) -> String {
    let (label, steps) = (&plan.openings[route.opening].label, route.steps);
    if !replay.openings.contains_key(&route.opening) {
        let setup = Kind::of(plan).setup;
        format!("leftOut {setup} Recorded.attempt{id} {steps} (by decide +kernel)")
    } else if steps == 0 {
        format!("opening{label}.evidence .empty")
    } else {
        let parts = syntax::chain(&route.parts, ".append <| ");
        format!("opening{label}.evidence <|\n  {parts}")
    }
}
