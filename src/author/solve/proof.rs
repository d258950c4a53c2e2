//! Puts one level's certificate before the judge, apart from the claims about the recordings.

use askama::Template;

use super::certificate::Certificate;
use super::table::Form;
use super::{Level, Solver};
use crate::author::progress;
use crate::author::seal::Words;
use crate::base::{Result, Stop, unchecked};
use crate::format::v1::reference::OPTIONS;
use crate::lean::{Kernel, Unit};
use crate::model;
use crate::play::Action;
use crate::verify::{self, Fault, Proved, Question, Refusal};

pub(super) const REPR_ADVICE: &str = "use `deriving Repr` on the help's facts and states (the board and the \
                           world, where there is no help), and make none of their types private";

#[derive(Template)]
#[template(path = "solve/opening.lean", escape = "none")]
struct Opening {
    kind: Words,
    alias: Option<String>,
    level: usize,
}

impl Solver<'_> {
    /// What the kernel proved of a level. A certificate that it cannot check is `Stop::Unchecked`.
    pub(super) fn prove(
        &self,
        level: &Level,
        certificate: &Certificate,
        win: Option<&[Action]>,
    ) -> Result<Proved> {
        let (lean, kind, level) = (self.lean, self.sealed.plan.kind, level.number);
        let _stage = progress::stage(&format!("Checking level {} in the kernel", level + 1));
        let alias = Some(self.model.model_name()).filter(|name| name != "model");
        let opening = Opening { kind: Words::of(kind), alias, level };
        let contract = verify::modules::contract(lean, kind)?;
        let data = verify::modules::data_for_level(&self.sealed);
        let data = verify::modules::data(lean, &contract, &data)?;
        let mut evidence = Vec::from_iter([&self.help].into_iter().chain(&self.readings));
        let (name, what, imports) =
            ("Certificate", "the search's certificate", &[&evidence[..], &[&data]].concat());
        let compile = |form| {
            let text = &(opening.render()?
                + &certificate.text(Words::of(kind), level, win, form, false)?);
            lean.compile(&Unit { name, what, imports, head: OPTIONS, text, kernel: Kernel::Later })
        };
        let coded = compile(Form::Coded)?;
        let module = match if coded.is_ok() { coded } else { compile(Form::Listed)? } {
            Ok(module) => module,
            Err(errors) => unchecked!(
                "the certificate does not compile; {REPR_ADVICE}\nLean says: {:.400}",
                errors[0].text
            ),
        };
        evidence.push(&module);
        let processes = if certificate.is_large() { lean.budget().limits.jobs } else { 1 };
        let question = Question::Level { level, evidence: &evidence, processes };
        verify::judge(lean, &self.sealed, question).map_err(|fault| match fault {
            Fault::Refused(refusal) => self.explain(&refusal),
            other => other.verdict("the model", None, lean),
        })
    }

    fn explain(&self, refusal: &Refusal) -> Stop {
        let reason = &refusal.reason;
        if let Some(found) =
            self.model.declaration(refusal.declaration.as_deref().unwrap_or_default())
        {
            return Stop::Rejected(model::diagnose_at(
                &self.model,
                &found.path,
                found.line,
                reason,
                "",
            ));
        }
        let cause = model::why_stuck(&self.model).unwrap_or_else(|| {
            format!("Look for a definition that the kernel cannot unfold, and {REPR_ADVICE}.")
        });
        Stop::Unchecked(format!("{reason}\n{cause}"))
    }
}
