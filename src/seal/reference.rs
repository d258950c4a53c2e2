//! The opening of a sealed file: header, contract, claims and recorded play, with no model text.
//!
//! `verify` rebuilds it, so what this module writes for a released format never changes.

use std::collections::BTreeMap;

use anyhow::Result;
use askama::Template;

use super::syntax;
use crate::digest::sha256;
use crate::model::{self, library};
use crate::plan::{Plan, Played};

pub const FORMAT: u32 = 1;

/// Checks in one file never run in parallel, so background tasks would only cost memory. The
/// lists of a long recording are deep terms.
pub const OPTIONS: &str = "\
set_option Elab.async false
set_option linter.all false
set_option maxRecDepth 100000
";

/// The library modules that the contract is made of.
pub fn contract_modules(parsed: bool) -> Vec<String> {
    let both = ["GenLean.Reference.Claims", "GenLean.Reference.Packing"];
    let own = parsed.then_some("GenLean.Reference.Parsed");
    both.into_iter().chain(own).map(String::from).collect()
}

pub struct Reference {
    pub contract: String,
    pub data: String,
}

impl Reference {
    pub fn new(plan: &Plan) -> Result<Self> {
        let sources = library::sources(&contract_modules(plan.readings.is_some()))?;
        Ok(Self {
            contract: model::join(&sources).text,
            data: data(plan).render()?,
        })
    }

    /// All that follows the header and comes before the library.
    pub fn text(&self) -> String {
        format!(
            "\n{OPTIONS}\n/-! # The claims -/\n{}{}",
            self.contract, self.data
        )
    }
}

#[derive(Template)]
#[template(path = "game/header.lean", escape = "none")]
struct Header {
    format: u32,
    game: String,
    inputs: Vec<Input>,
}

struct Input {
    digest: String,
    path: String,
}

/// The comment that carries the format and the digest of each input, so that the seal covers them.
pub fn header(game: &str, model_files: &BTreeMap<String, Vec<u8>>, plan: &Plan) -> Result<String> {
    let files = (model_files.iter()).map(|(path, bytes)| (format!("model/{path}"), sha256(bytes)));
    let runs = plan.runs.all.iter().map(|named| {
        let digest = sha256(&named.run.recording.normalised());
        (format!("runs/{}", named.archived), digest)
    });
    let companions = plan.runs.companions()?.into_iter();
    let companions =
        companions.map(|(path, text)| (format!("runs/{path}"), sha256(text.as_bytes())));
    let input = |(path, digest): (String, String)| Input {
        digest,
        path: syntax::string(&path),
    };
    let header = Header {
        format: FORMAT,
        game: syntax::string(game),
        inputs: files.chain(runs).chain(companions).map(input).collect(),
    };
    Ok(header.render()?)
}

#[derive(Template)]
#[template(path = "game/data.lean", escape = "none")]
struct Data<'a> {
    /// String literals.
    readings: Vec<String>,
    openings: Vec<Opening<'a>>,
    attempts: Vec<Attempt<'a>>,
    played: String,
    wins: String,
    stray: usize,
}

struct Opening<'a> {
    /// From 1.
    level: usize,
    label: &'a str,
    screen: String,
    parts: Vec<Part>,
}

struct Part {
    id: usize,
    steps: Vec<String>,
}

struct Attempt<'a> {
    level: usize,
    label: &'a str,
    steps: String,
}

/// The list of some recorded attempts, by name.
pub fn attempts(played: &[Played]) -> String {
    syntax::list(
        played
            .iter()
            .map(|played| format!("attempt{}", played.route)),
        4,
    )
}

fn data(plan: &Plan) -> Data<'_> {
    let part = |id: usize| Part {
        id,
        steps: plan.packed(&plan.parts[id]),
    };
    let openings = plan.openings.iter().map(|opening| Opening {
        level: opening.level + 1,
        label: &opening.label,
        screen: plan.first(opening),
        parts: opening.parts.clone().map(part).collect(),
    });
    let routes = plan.routes.iter().map(|route| Attempt {
        level: plan.openings[route.opening].level,
        label: &plan.openings[route.opening].label,
        steps: match route.steps {
            0 => "[]".to_owned(),
            _ => syntax::chain(&route.parts, ".append <| "),
        },
    });
    let readings = plan.readings.iter().flat_map(|table| &table.json);
    Data {
        readings: readings.map(|json| syntax::string(json)).collect(),
        openings: openings.collect(),
        attempts: routes.collect(),
        played: attempts(&plan.played),
        wins: attempts(&plan.wins),
        stray: plan.stray_steps(),
    }
}
