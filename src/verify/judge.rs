//! The steps of a verification. Every command gets `proved` from here, or not at all.

use super::auditor::{Auditor, Request};
use super::claims::{self, Claims};
use super::findings::Refusal;
use super::modules::{self, Subject};
use crate::base::{Result, Stop, parallel};
use crate::format::Files;
use crate::format::v1::{Plan, Sealed, reference, runs};
use crate::lean::{Lean, Message, Module};

/// What is asked about an archive's model. Whatever comes with a question is evidence, and untrusted.
#[derive(Clone, Copy)]
pub enum Question<'a> {
    /// Do the archive's own claims hold?
    Sealed,
    /// Do they hold of more play too? `runs` are more files for `runs/`, and `checks` is Lean text.
    Runs { passed: &'a Proved, runs: &'a Files, lemmas: &'a Module, checks: &'a str },
    /// Is a win of this level, counted from 0, the shortest? Or is there none, or none so short?
    Level { level: usize, evidence: &'a [&'a Module], processes: usize },
}

/// What the kernel accepted. Only `judge` makes one.
pub struct Proved {
    claims: Claims,
    subject: Subject,
}

pub enum Fault {
    /// Lean's errors, at their lines of the sealed file.
    Uncompiled(Vec<Message>),
    Refused(Refusal),
    Stopped(Stop),
}

/// `format::v1::open`, which alone makes a `Sealed`, has compared the hashes, rebuilt the reference
/// from `runs/`, and found that text and the text of `model/` in the sealed file.
pub fn judge(lean: &Lean, sealed: &Sealed, question: Question) -> Result<Proved, Fault> {
    let (kind, sections) = (sealed.plan.kind, &sealed.sections);
    // 1. The play that the claims must be about.
    let wider = match question {
        Question::Runs { runs, .. } => Some(widened(lean, sealed, runs)?),
        _ => None,
    };
    let (plan, data) =
        wider.as_ref().map_or((&sealed.plan, &sealed.data), |(plan, data)| (plan, data));
    let own = matches!(question, Question::Level { .. }).then(|| modules::data_for_level(sealed));
    let data = own.as_ref().unwrap_or(data);

    // 2. Compile the reference and the auditor, which hold none of the author's text.
    let contract = modules::contract(lean, kind)?;
    let ours =
        || -> Result<_> { Ok((modules::data(lean, &contract, data)?, Auditor::new(lean, kind)?)) };
    // 3. Compile the model without the recorded play or any code, and refuse what it may not use. One
    //    that has passed is never compiled again, so it cannot fit itself to the reader's recordings.
    let theirs = || match question {
        Question::Runs { passed, .. } => Ok(passed.subject.clone()),
        _ => Subject::compile(lean, &contract, &sections.library, &sections.model),
    };
    let (ours, subject) = parallel::both(ours, theirs);
    let ((data, auditor), subject) = (ours?, subject?);

    // 4. Compile the evidence. It may run any code, which can write nothing but its own module.
    let checks = |lemmas, text| subject.checks(lean, &data, sections, lemmas, text);
    let (evidence, processes) = match question {
        Question::Sealed => (vec![checks(None, &sections.checks.text)?], None),
        Question::Runs { lemmas, checks: text, .. } => {
            (vec![lemmas.clone(), checks(Some(lemmas), text)?], None)
        }
        Question::Level { evidence, processes, .. } => {
            (evidence.iter().copied().cloned().collect(), Some(processes))
        }
    };

    // 5. Read those modules as data, and replay every declaration through the kernel. An author
    //    is spared those that it accepted in the last audit of this model, or else of this game.
    let trusted = vec![&contract, &subject.guard, &data];
    let untrusted = subject.judged.iter().chain(&evidence).collect();
    let series = [subject.judged[1].key(), &sealed.manifest.game].into_iter();
    let series = series.filter(|_| matches!(question, Question::Sealed) && lean.cache().lasts());
    let series = Vec::from_iter(series.map(|name| format!("passed {} {name}", contract.key())));
    let findings = auditor.replay(lean, &Request { trusted, untrusted, processes }, &series)??;
    // 6. Nothing rests on an added axiom.
    findings.assume_nothing()?;
    // 7. `model` is the one of Model.lean, and it rests on neither the play nor the evidence.
    let model = findings.model(&subject.files)?;
    // 8. The theorems state our claims, about that model and that play.
    let claims = match question {
        Question::Level { level, .. } => claims::of_level(kind, &findings, model, level)?,
        _ => claims::of_play(plan, &findings, model, &subject.files)?,
    };
    // 9. The model says something about the added play.
    if let Question::Runs { passed, .. } = question {
        claims::covers_more(&passed.claims, &claims)?;
    }
    Ok(Proved { claims, subject })
}

/// The plan and the Lean text of an archive's runs together with others.
fn widened(lean: &Lean, sealed: &Sealed, more: &Files) -> Result<(Plan, String)> {
    let (own, budget) = (&sealed.plan, lean.budget());
    let manifest = sealed.widening();
    let all = [own.runs.clone(), runs::read(more, &manifest, budget)?].concat();
    let plan = Plan::new(&manifest, all, budget)?;
    let data = reference::data(&plan, budget)?;
    Ok((plan, data))
}

impl Proved {
    pub fn claims(&self) -> &Claims {
        &self.claims
    }

    /// The compiled model that the claims are about.
    pub fn subject(&self) -> &Subject {
        &self.subject
    }
}

impl From<Stop> for Fault {
    fn from(stop: Stop) -> Self {
        Self::Stopped(stop)
    }
}

impl From<Refusal> for Fault {
    fn from(refusal: Refusal) -> Self {
        Self::Refused(refusal)
    }
}
