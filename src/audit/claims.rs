//! Insists that the theorems state our claims, about the one `model` and the recorded play.

use serde::de::DeserializeOwned;

use super::Request;
use super::findings::{Findings, Found, Term};
use super::verdict::{Counts, Kind, Proved, Refusal};
use super::written::{Written, WrittenAction};
use crate::recording::Action;

/// What a kind of model has to prove.
pub struct Contract {
    /// Where its claims are defined.
    namespace: &'static str,
    /// Whether it draws its screens, and so has `grounded` and compares pixels.
    draws: bool,
}

pub const DRAWN: Contract = Contract {
    namespace: "GenLean",
    draws: true,
};

pub const PARSED: Contract = Contract {
    namespace: "GenLean.Parsed",
    draws: false,
};

/// The claims about the whole play. The Lean side finds those about single levels by their names.
pub const ROOTS: [&str; 4] = ["consistent", "faithful", "grounded", "guard_hits"];

const INVARIANT_LEMMA: &str = "unsolvable_of_invariant";

impl Contract {
    pub fn invariant_lemma(&self) -> String {
        format!("{}.{INVARIANT_LEMMA}", self.namespace)
    }

    pub fn judge(&self, findings: &Findings, request: &Request) -> Result<Proved, Refusal> {
        findings.assume_nothing()?;
        let consistent = findings.require("consistent")?;
        self.states(consistent, "Consistent", &self.about(play()))?;
        let mut shown = vec![consistent];

        let mut won: Vec<usize> = Vec::new();
        if let Some(faithful) = findings.find("faithful") {
            won = self.states_with(faithful, "Faithful", &self.about(play()), "[levels]")?;
            if won.is_empty() || !won.is_sorted_by(|a, b| a < b) {
                return Err(faithful.is_not("Faithful of some levels, each once and in order"));
            }
            shown.push(faithful);
        }
        if self.draws {
            let grounded = findings.require("grounded")?;
            self.states(grounded, "Grounded", &self.about(play()))?;
            shown.push(grounded);
        }
        let guard_hits = findings.require("guard_hits")?;
        let Written::Counts(counts) =
            self.states_with(guard_hits, "GuardHits", &self.about(play()), "{counts}")?;
        shown.push(guard_hits);
        self.is_about_something(&counts)?;
        accounts_for_every_win(&won, request.wins, &counts)?;

        let mut shortest = Vec::new();
        let mut openings = Vec::new();
        for &level in &won {
            let name = |suffix: &str| format!("L{level}_{suffix}");
            let start = || [Term::Own(name("board")), Term::Own(name("start"))];
            let first = Term::Trusted(format!("GenLean.Recorded.first{level}"));
            let numbered = self.about(Term::Value(level.into())).into_iter();
            let opening = numbered.chain([first]).chain(start());
            let opens = findings.require(&name("opens"))?;
            self.states(opens, "Opens", &opening.collect::<Vec<_>>())?;
            opens.accepted()?;
            openings.push(opens);
            let winnable = findings.require(&name("winnable"))?;
            self.states(winnable, "Winnable", &start())?;
            shown.push(winnable);
            if let Some(found) = findings.find(&name("shortest")) {
                let actions: Vec<WrittenAction> =
                    self.states_with(found, "Shortest", &start(), "[actions]")?;
                shortest.push((level, actions.into_iter().map(Action::from).collect()));
                shown.push(found);
            }
        }
        let judged = |found: &Found| shown.iter().chain(&openings).any(|f| f.name == found.name);
        if let Some(stray) = findings.theorems.iter().find(|f| f.per_level && !judged(f)) {
            let name = &stray.name;
            let reason =
                format!("`{name}` is named as a claim about a level that `faithful` lacks");
            return Err(Refusal::of(Kind::Claim, name, reason));
        }

        for name in request.listed {
            shown.push(findings.require(name)?);
        }
        let mut theorems = shown
            .into_iter()
            .map(Found::accepted)
            .collect::<Result<Vec<_>, _>>()?;
        if let Some(lemma) = findings.find(&self.invariant_lemma()) {
            let mut lemma = lemma.accepted()?;
            if !request.listed.iter().any(|name| name == INVARIANT_LEMMA) {
                INVARIANT_LEMMA.clone_into(&mut lemma.name);
            }
            theorems.push(lemma);
        }
        Ok(Proved {
            model_file: findings.model_file,
            counts,
            won,
            shortest,
            theorems,
            reading_type: findings.reading_type.clone(),
        })
    }

    /// Claims about a parser's readings first take the function that gives them. The Lean side has
    /// compared that with the reference.
    pub(super) fn about(&self, argument: Term) -> Vec<Term> {
        let read = (!self.draws).then(|| Term::Own("GenLean.Readings.read".into()));
        read.into_iter().chain([argument]).collect()
    }

    /// Requires the statement `claim model arguments`.
    pub(super) fn states(
        &self,
        found: &Found,
        claim: &str,
        arguments: &[Term],
    ) -> Result<(), Refusal> {
        match self.after(found, claim, arguments) {
            Some([]) => Ok(()),
            _ => Err(found.is_not(&self.spell(claim, arguments))),
        }
    }

    /// Requires the statement `claim model arguments value`, and returns the value.
    pub(super) fn states_with<T: DeserializeOwned>(
        &self,
        found: &Found,
        claim: &str,
        arguments: &[Term],
        placeholder: &str,
    ) -> Result<T, Refusal> {
        let value = match self.after(found, claim, arguments) {
            Some([Term::Value(value)]) => T::deserialize(value).ok(),
            _ => None,
        };
        value
            .ok_or_else(|| found.is_not(&format!("{} {placeholder}", self.spell(claim, arguments))))
    }

    /// What follows `claim model arguments` in the statement, if it opens so.
    fn after<'a>(&self, found: &'a Found, claim: &str, arguments: &[Term]) -> Option<&'a [Term]> {
        let head = [
            Term::Trusted(format!("{}.{claim}", self.namespace)),
            Term::Own("model".into()),
        ];
        found.claim.strip_prefix(&head)?.strip_prefix(arguments)
    }

    fn spell(&self, claim: &str, arguments: &[Term]) -> String {
        let words = arguments.iter().map(|term| match term {
            Term::Trusted(name) | Term::Own(name) => name.clone(),
            Term::Value(value) => value.to_string(),
        });
        let words = words.collect::<Vec<_>>().join(" ");
        format!("{}.{claim} model {words}", self.namespace)
    }

    fn is_about_something(&self, counts: &Counts) -> Result<(), Refusal> {
        // On each covered step, either a rule has a hit or the step is unexplained.
        let lack = if counts.unexplained == 0 && counts.hits.iter().all(|(_, hits)| *hits == 0) {
            "the model covers no recorded step"
        } else if counts.hits.is_empty() {
            "the model has no rules"
        } else if self.draws && counts.pixels == 0 {
            "no pixel is compared"
        } else {
            return Ok(());
        };
        Err(Refusal {
            declaration: None,
            reason: format!("{lack}, so the proof would say nothing"),
            kind: Kind::Vacuous,
        })
    }
}

fn play() -> Term {
    Term::Trusted("GenLean.Recorded.play".into())
}

/// A certified win may be left out of `faithful` only where the model does not cover it.
fn accounts_for_every_win(
    won: &[usize],
    wins: &[(usize, usize)],
    counts: &Counts,
) -> Result<(), Refusal> {
    let left_out = wins.iter().filter(|(level, _)| !won.contains(level));
    let levels: Vec<String> = left_out.map(|(level, _)| (level + 1).to_string()).collect();
    if levels.len() <= counts.uncovered {
        return Ok(());
    }
    let reason = format!(
        "`faithful` is missing for the recorded win of level {}, and {} uncovered steps do not \
         account for that",
        levels.join(", "),
        counts.uncovered
    );
    Err(Refusal::of(Kind::Claim, "faithful", reason))
}
