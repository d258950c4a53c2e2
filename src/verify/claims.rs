//! Insists that the theorems state our claims, about the one `model` and the recorded play.

use serde::de::DeserializeOwned;

use super::findings::{Findings, Found, Lines, Refusal, Term, Theorem, file_at};
use super::written::{Counts, Written, WrittenAction};
use crate::format::Kind;
use crate::format::v1::Plan;
use crate::play::Action;

/// The claims about the whole play. The Lean side finds those about single levels by their names.
const ROOTS: [&str; 4] = ["consistent", "faithful", "grounded", "guard_hits"];
const INVARIANT_LEMMA: &str = "unsolvable_of_invariant";

/// Every figure here is read from a statement that the kernel accepted.
#[derive(Debug)]
pub struct Claims {
    /// The full name of the author's model.
    pub model: String,
    /// Absent if the question was about one level.
    pub play: Option<Play>,
    /// Each level with a win that none is shorter than.
    pub shortest: Vec<(usize, Vec<Action>)>,
    /// If the question was about one level, a number of actions that each of its wins has.
    pub at_least: Option<usize>,
    pub theorems: Vec<Theorem>,
}

#[derive(Debug)]
pub struct Play {
    pub steps: usize,
    pub counts: Counts,
    /// The levels of `faithful`, from 0 and in order.
    pub won: Vec<usize>,
    /// For a model with its own parser, the declaration of its `Reading` type.
    pub reading_type: Option<String>,
}

/// The theorems that have been compared with our claims so far.
struct Compared<'a> {
    kind: Kind,
    findings: &'a Findings,
    theorems: Vec<Theorem>,
}

pub fn of_play(
    plan: &Plan,
    findings: &Findings,
    model: &str,
    files: &Lines,
) -> Result<Claims, Refusal> {
    let (kind, has) = (plan.kind, |name: &str| findings.theorems.contains_key(name));
    let mut compared = Compared { kind, findings, theorems: Vec::new() };
    let play = about(kind, Term::Trusted("GenLean.Recorded.play".into()));
    compared.states("consistent", "Consistent", &play)?;
    let mut won: Vec<usize> = Vec::new();
    if has("faithful") {
        won = compared.states_with("faithful", "Faithful", &play, "[levels]")?;
        if won.is_empty() || !won.is_sorted_by(|a, b| a < b) {
            let expected = "Faithful of some levels, each once and in order";
            return Err(findings.require("faithful")?.is_not(expected));
        }
    }
    if kind == Kind::Drawn || has("grounded") {
        compared.states("grounded", "Grounded", &play)?;
    }
    let Written::Counts(counts) =
        compared.states_with("guard_hits", "GuardHits", &play, "{counts}")?;
    is_about_something(kind, &counts)?;
    accounts_for_every_win(plan, &won, &counts)?;

    let mut shortest = Vec::new();
    for &level in &won {
        let start = compared.opens(level)?;
        compared.states(&format!("L{level}_winnable"), "Winnable", &start)?;
        if has(&format!("L{level}_shortest")) {
            shortest.push(compared.shortest(level, &start)?);
        }
    }
    let of_won = |name: &str| won.iter().any(|level| name.starts_with(&format!("L{level}_")));
    let all = findings.theorems.values();
    if let Some(Found { name, .. }) = all.clone().find(|it| it.per_level && !of_won(&it.name)) {
        let reason = format!("`{name}` is named as a claim about a level that `faithful` lacks");
        return Err(Refusal::of(name, reason));
    }

    // The author's own: those in Proof/, lower bounds, and the library's lemma if it is used.
    let in_proofs = |line| file_at(files, line).is_some_and(|path| path.starts_with("Proof/"));
    let own = all.filter(|found| !found.per_level && !ROOTS.contains(&&*found.name));
    let mut own = Vec::from_iter(own.filter(|found| found.line.is_some_and(in_proofs)));
    own.sort_by_key(|found| found.line);
    own.extend(won.iter().flat_map(|&level| findings.theorems.get(&solved(level, "at_least"))));
    let mut theorems = compared.theorems;
    for found in own {
        theorems.push(Theorem { is_own: true, ..found.accepted()? });
    }
    if let Some(lemma) = findings.theorems.get(&format!("{}.{INVARIANT_LEMMA}", kind.namespace())) {
        let name = if has(INVARIANT_LEMMA) { &lemma.name } else { INVARIANT_LEMMA }.to_owned();
        theorems.push(Theorem { name, is_own: true, ..lemma.accepted()? });
    }
    let (steps, reading_type) = (plan.steps(), findings.reading_type.clone());
    let play = Some(Play { steps, counts, won, reading_type });
    Ok(Claims { model: model.to_owned(), play, shortest, at_least: None, theorems })
}

/// Requires that a level has a shortest win, or none at all, or none below a bound.
pub fn of_level(
    kind: Kind,
    findings: &Findings,
    model: &str,
    level: usize,
) -> Result<Claims, Refusal> {
    let mut compared = Compared { kind, findings, theorems: Vec::new() };
    let (start, mut shortest, mut at_least) = (compared.opens(level)?, Vec::new(), None);
    let stated = |claim| Some(&findings.theorems.get(&solved(level, claim))?.name);
    match (stated("unsolvable"), stated("at_least")) {
        (Some(name), _) => compared.states(name, "Unsolvable", &start)?,
        (_, Some(it)) => {
            at_least = Some(compared.states_with(it, "Solved.AtLeast", &start, "n")?)
        }
        _ => shortest.push(compared.shortest(level, &start)?),
    }
    Ok(Claims { model: model.into(), play: None, shortest, at_least, theorems: compared.theorems })
}

fn solved(level: usize, claim: &str) -> String {
    format!("GenLean.Solved.L{level}.{claim}")
}

/// A model that memorises its runs can answer `unknown` to all others, and so never be wrong.
pub fn covers_more(before: &Claims, after: &Claims) -> Result<(), Refusal> {
    let count = |claims: &Claims| {
        (claims.play.as_ref()).map_or((0, 0), |play| (play.steps, play.counts.uncovered))
    };
    let ((steps, uncovered), (more_steps, more_uncovered)) = (count(before), count(after));
    let added = more_steps.saturating_sub(steps);
    let reason = format!(
        "the archive's own claims hold, but its model covers none of the {added} steps of your \
         recordings, so a proof about them would say nothing"
    );
    (more_uncovered.saturating_sub(uncovered) < added).then_some(()).ok_or(Refusal::of_all(reason))
}

/// Claims about a parser's readings first take the function that gives them. The Lean side has
/// compared that with the reference.
fn about(kind: Kind, argument: Term) -> Vec<Term> {
    match kind {
        Kind::Drawn => vec![argument],
        Kind::Parsed => vec![Term::Own("GenLean.Readings.read".into()), argument],
    }
}

impl Compared<'_> {
    /// Requires that `L0_board` and `L0_start` are what `level` gives, and returns those two.
    fn opens(&mut self, level: usize) -> Result<[Term; 2], Refusal> {
        let start = ["board", "start"].map(|what| Term::Own(format!("L{level}_{what}")));
        let mut arguments = about(self.kind, Term::Value(level.into()));
        arguments.push(Term::Trusted(format!("GenLean.Recorded.first{level}")));
        self.states(&format!("L{level}_opens"), "Opens", &[&arguments[..], &start].concat())?;
        self.theorems.pop();
        Ok(start)
    }

    fn shortest(&mut self, level: usize, start: &[Term]) -> Result<(usize, Vec<Action>), Refusal> {
        let actions: Vec<WrittenAction> =
            self.states_with(&format!("L{level}_shortest"), "Shortest", start, "[actions]")?;
        Ok((level, actions.into_iter().map(|action| action.0).collect()))
    }

    /// Requires the statement `claim model arguments`.
    fn states(&mut self, name: &str, claim: &str, arguments: &[Term]) -> Result<(), Refusal> {
        self.compare(name, claim, arguments, "", |rest| rest.is_empty().then_some(()))
    }

    /// Requires the statement `claim model arguments value`, and returns the value.
    fn states_with<T: DeserializeOwned>(
        &mut self,
        name: &str,
        claim: &str,
        arguments: &[Term],
        value: &str,
    ) -> Result<T, Refusal> {
        self.compare(name, claim, arguments, value, |rest| match rest {
            [Term::Value(value)] => T::deserialize(value).ok(),
            _ => None,
        })
    }

    fn compare<T>(
        &mut self,
        name: &str,
        claim: &str,
        arguments: &[Term],
        value: &str,
        read: fn(&[Term]) -> Option<T>,
    ) -> Result<T, Refusal> {
        let found = self.findings.require(name)?;
        let claim = Term::Trusted(format!("{}.{claim}", self.kind.namespace()));
        let expected = [&[claim, Term::Own("model".into())], arguments].concat();
        let Some(value) = found.claim.strip_prefix(&expected[..]).and_then(read) else {
            let words = expected.into_iter().map(|term| match term {
                Term::Trusted(name) | Term::Own(name) => name + " ",
                Term::Value(value) => format!("{value} "),
            });
            return Err(found.is_not((String::from_iter(words) + value).trim_end()));
        };
        self.theorems.push(found.accepted()?);
        Ok(value)
    }
}

fn is_about_something(kind: Kind, counts: &Counts) -> Result<(), Refusal> {
    // On each covered step, either a rule has a hit or the step is unexplained.
    let lack = if counts.unexplained == 0 && counts.hits.iter().all(|(_, hits)| *hits == 0) {
        "the model covers no recorded step"
    } else if counts.hits.is_empty() {
        "the model has no rules"
    } else if kind == Kind::Drawn && counts.pixels == 0 {
        "no pixel is compared"
    } else {
        return Ok(());
    };
    Err(Refusal::of_all(format!("{lack}, so the proof would say nothing")))
}

/// A certified win may be left out of `faithful` only where the model does not cover it.
fn accounts_for_every_win(plan: &Plan, won: &[usize], counts: &Counts) -> Result<(), Refusal> {
    let certified = plan.wins.iter().map(|&win| plan.attempt(win).level);
    let left_out = certified.filter(|level| !won.contains(level));
    let (levels, uncovered) =
        (Vec::from_iter(left_out.map(|level| (level + 1).to_string())), counts.uncovered);
    let reason = format!(
        "`faithful` is missing for the recorded win of level {}, and {uncovered} uncovered steps do \
         not account for that",
        levels.join(", ")
    );
    (levels.len() <= uncovered).then_some(()).ok_or(Refusal::of("faithful", reason))
}
