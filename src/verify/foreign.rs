//! Puts another tool's file through the kernel. What its theorems state is their author's business.

use super::{Auditor, Fault, Request, Theorem};
use crate::base::{Stop, parallel};
use crate::format::Kind;
use crate::lean::{Kernel, Lean, Unit};

/// Returns the two theorems that the published recipe asks about.
pub fn check(lean: &Lean, what: &str, text: &str) -> Result<Vec<Theorem>, Fault> {
    let unit = Unit { name: "Game", what, imports: &[], head: "", text, kernel: Kernel::Later };
    let (auditor, compiled) =
        parallel::both(|| Auditor::new(lean, Kind::Drawn), || lean.compile(&unit));
    let module = compiled?.map_err(|errors| {
        let missing = errors[0].text.strip_prefix("unknown module prefix '");
        match missing.and_then(|rest| rest.split_once('\'')) {
            Some((package, _)) => Fault::Stopped(Stop::Unchecked(format!(
                "{what} imports `{package}`, and only Lean's own libraries can be checked against"
            ))),
            None => Fault::Uncompiled(errors),
        }
    })?;
    let request = Request { trusted: Vec::new(), untrusted: vec![&module], processes: Some(1) };
    let findings = auditor?.replay(lean, &request, &[])??;
    let accepted = ["consistent", "faithful"].map(|name| findings.require(name)?.accepted());
    Ok(accepted.into_iter().collect::<Result<_, _>>()?)
}
