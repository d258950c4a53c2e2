//! The theorems that the kernel accepted, each with a sentence, under the page's headings.

use std::num::NonZero;

use super::Build;
use super::marked::Marked;
use super::shown::image;
use super::topic::{self, Topic};
use crate::author::solve::drawing::shortest_of;
use crate::base::Result;
use crate::format::Kind;
use crate::format::v1::Played;
use crate::model::{Declaration, library};
use crate::play::Action;
use crate::play::pixels::describe;
use crate::verify::{Claims, Theorem};

/// Where the claims of both kinds of model are defined. The second imports the first.
const CLAIMS: [&str; 2] = ["GenLean.Reference.Claims", "GenLean.Reference.Parsed"];

#[derive(Default)]
pub struct Proof {
    pub about_play: Vec<Claim>,
    pub wins: Vec<Win>,
    pub shortest: Vec<Best>,
    pub can_be_won: Vec<Claim>,
    pub cannot_be_won: Vec<Claim>,
    pub others: Vec<Claim>,
    /// The definitions of ours that the statements name.
    pub definitions: Vec<(Marked, Marked)>,
}

pub struct Claim {
    pub name: String,
    pub sentences: Vec<Marked>,
    pub statement: Marked,
    pub axioms: Vec<String>,
    /// The file of an author's theorem, under the archive's `model/`.
    pub path: Option<String>,
}

pub struct Win {
    /// From 1, as is `attempt`.
    pub level: usize,
    pub attempt: usize,
    pub steps: usize,
    pub human_baseline: Option<NonZero<u32>>,
    pub first: String,
    pub solved: Option<String>,
    pub claim: Claim,
}

pub struct Best {
    pub level: usize,
    pub recorded: Vec<Key>,
    pub shortest: Vec<Key>,
    pub claim: Claim,
}

/// An action, in a few characters and in full.
#[derive(PartialEq)]
pub struct Key {
    pub sign: String,
    pub words: String,
}

impl Proof {
    pub fn new(build: &Build) -> Result<Self> {
        let Some(proved) = build.proved else {
            return Ok(Self::default());
        };
        let mut proof = Self { definitions: definitions(proved)?, ..Self::default() };
        for theorem in &proved.theorems {
            if let Some(sentence) = about_play(&theorem.name, build.plan.kind) {
                proof.about_play.push(Claim::new(theorem, sentence, None));
            } else if !proof.add_level(build, proved, theorem)? {
                proof.add_own(theorem, build.model.declaration(&theorem.name));
            }
        }
        // The page links to each by its place in the run of the shortest wins.
        proof.shortest.sort_by_key(|best| best.level);
        Ok(proof)
    }

    /// Returns whether the theorem is one of our claims about a level.
    fn add_level(&mut self, build: &Build, proved: &Claims, theorem: &Theorem) -> Result<bool> {
        let is = |level: usize, claim: &str| theorem.name == format!("L{level}_{claim}");
        for &played in &build.plan.wins {
            let attempt = build.plan.attempt(played);
            if is(attempt.level, "winnable") {
                self.wins.push(Win::new(build, played, theorem)?);
                return Ok(true);
            }
            let best = shortest_of(proved, attempt.level);
            if let Some(actions) = best.filter(|_| is(attempt.level, "shortest")) {
                self.shortest.push(Best {
                    level: attempt.level + 1,
                    recorded: attempt.steps.iter().map(|step| key(step.action)).collect(),
                    shortest: actions.iter().copied().map(key).collect(),
                    claim: Claim::new(theorem, "", None),
                });
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn add_own(&mut self, theorem: &Theorem, written: Option<&Declaration>) {
        let sentence = match written {
            Some(found) => found.doc.as_deref().unwrap_or_default(),
            None if theorem.name.ends_with("unsolvable_of_invariant") => {
                "If legal steps keep a property, and no step wins from a world that has it, then \
                 no world that has it can be won."
            }
            None if let Some(level) = bounded_level(&theorem.name) => &format!(
                "A lower bound for level {level}, which is {} to Lean: in the model, no win \
                 has fewer actions than this says.",
                level - 1
            ),
            None => "",
        };
        let heading = match topic::of(&theorem.statement) {
            Topic::CanBeWon => &mut self.can_be_won,
            Topic::CannotBeWon => &mut self.cannot_be_won,
            Topic::Other => &mut self.others,
        };
        let path = written.map(|found| found.path.clone());
        heading.push(Claim::new(theorem, sentence, path));
    }
}

/// The level, from 1, of a lower bound that `build --shortest` has sealed.
fn bounded_level(name: &str) -> Option<usize> {
    let number = name.strip_prefix("GenLean.Solved.L")?.strip_suffix(".at_least")?;
    number.parse::<usize>().ok()?.checked_add(1)
}

impl Claim {
    fn new(theorem: &Theorem, sentence: &str, path: Option<String>) -> Self {
        Self {
            name: theorem.name.clone(),
            sentences: Marked::paragraphs(sentence),
            statement: Marked::lean(&theorem.statement),
            axioms: theorem.axioms.clone(),
            path,
        }
    }
}

impl Win {
    fn new(build: &Build, played: Played, theorem: &Theorem) -> Result<Self> {
        let attempt = build.plan.attempt(played);
        let solved = attempt.steps.last().and_then(|step| step.screen.as_ref());
        Ok(Self {
            level: attempt.level + 1,
            attempt: played.attempt + 1,
            steps: attempt.steps.len(),
            human_baseline: build.score.of(attempt.level + 1).and_then(|win| win.human_baseline),
            first: image(&attempt.first)?,
            solved: solved.map(image).transpose()?,
            claim: Claim::new(theorem, "", None),
        })
    }
}

fn about_play(name: &str, kind: Kind) -> Option<&'static str> {
    Some(match name {
        "consistent" if kind == Kind::Parsed => {
            "On every covered step of every recording, every rule whose guard holds has its \
             effect, and the model gives the parser's reading and the recorded outcome."
        }
        "consistent" => {
            "On every covered step of every recording, every rule whose guard holds has its effect."
        }
        "faithful" => {
            "On each of these levels, counted from 0, the model follows the certified attempt from \
             its first screen, matches the record at every step, and wins on the last action and \
             not before."
        }
        "grounded" => {
            "The model draws every covered screen as it was recorded, pixel for pixel outside \
             `ignored`, and gives every recorded outcome."
        }
        "guard_hits" => {
            "The counts on this page are right: how often each rule fired, and how much of the \
             record is covered."
        }
        _ => return None,
    })
}

fn key(action: Action) -> Key {
    let sign = match action {
        Action::Up => "↑",
        Action::Down => "↓",
        Action::Left => "←",
        Action::Right => "→",
        Action::Interact => "●",
        Action::Click { x, y } => &format!("{x},{y}"),
        Action::Undo => "↶",
    };
    Key { sign: sign.to_owned(), words: describe(action) }
}

fn definitions(proved: &Claims) -> Result<Vec<(Marked, Marked)>> {
    let named = |found: &&Declaration| {
        let mut words = (proved.theorems.iter()).flat_map(|at| at.statement.split_whitespace());
        words.any(|word| word.trim_start_matches(['(', '¬']) == found.name)
    };
    let sources = library::sources(&CLAIMS.map(String::from))?;
    let last = sources.iter().rev().take(CLAIMS.len()).rev();
    let claims = last.flat_map(|source| &source.declarations);
    let shown = |found: &Declaration| {
        let sentence = found.doc.as_deref().unwrap_or_default();
        (Marked::prose(sentence), Marked::lean(&found.code))
    };
    Ok(claims.filter(named).map(shown).collect())
}
