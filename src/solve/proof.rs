//! Puts one level's certificate through the auditor, apart from the claims about the recordings.

use anyhow::Result;
use askama::Template;

use super::certificate::Certificate;
use super::{Level, Solver};
use crate::audit::{Refusal, SettleRequest, Settled};
use crate::recording::Action;
use crate::seal::Kind;
use crate::stop::Stop;
use crate::{model, progress, prove};

const REPR_ADVICE: &str = "use `deriving Repr` on the help's facts and states (the board and the \
                           world, where there is no help), and make none of their types private";

#[derive(Template)]
#[template(path = "solve/opening.lean", escape = "none")]
struct Opening {
    kind: Kind,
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
    ) -> Result<Settled> {
        let (lean, layers, number) = (self.lean, &self.layers, level.number);
        let _stage = progress::stage(&format!("Checking level {} in the kernel", number + 1));
        let opening = Opening {
            kind: Kind::of(self.plan),
            alias: Some(self.model.model_name()).filter(|name| name != "model"),
            level: number,
        };
        let text = opening.render()? + &certificate.text(Kind::of(self.plan), number, win)?;
        let imports = Vec::from_iter([&self.help, &self.data].into_iter().chain(&self.readings));
        let names = ("Certificate", "the search's certificate");
        let (compiled, _) = prove::compile(lean, names, &text, &imports, false)?;
        let Some(module) = compiled.module else {
            let error = compiled.messages.iter().find(|message| message.is_error());
            let said = String::from_iter(error.into_iter().flat_map(|e| e.text.chars()).take(400));
            let why = format!("the certificate does not compile; {REPR_ADVICE}\nLean says: {said}");
            return Err(Stop::Unchecked(why).into());
        };
        let mut untrusted = vec![&layers.core, &layers.rules, &self.help];
        untrusted.extend(self.readings.iter().chain([&module]));
        let request = SettleRequest {
            trusted: &[
                &layers.contract,
                &layers.library,
                &self.certifier,
                &self.data,
            ],
            untrusted: &untrusted,
            level: number,
            processes: if certificate.is_large() {
                lean.jobs()
            } else {
                1
            },
        };
        let key = [b"settle", module.key().as_bytes()];
        let verdict = lean
            .cache()
            .json(&key, || self.auditor.settle(lean, &request))?;
        verdict.map_err(|refusal| self.explain(&refusal).into())
    }

    fn explain(&self, refusal: &Refusal) -> Stop {
        let name = refusal.declaration.as_deref().unwrap_or_default();
        let sources = self.model.sources.iter().chain(&self.model.help);
        let mut declarations = sources.flat_map(|source| &source.declarations);
        if let Some(found) = declarations.find(|found| found.name == name) {
            let (path, reason) = (&found.path, &refusal.reason);
            return Stop::Rejected(model::diagnose_at(self.model, path, found.line, reason, ""));
        }
        let cause = model::why_stuck(self.model).unwrap_or_else(|| {
            format!("Look for a definition that the kernel cannot unfold, and {REPR_ADVICE}.")
        });
        Stop::Unchecked(format!("{refusal}\n{cause}"))
    }
}
