//! The one source of `proved`. The Lean side (`lean/Audit`) replays untrusted modules through the
//! kernel on top of trusted ones; this side insists that what it accepted are our claims.

mod claims;
mod findings;
mod parsed;
mod settled;
mod shares;
#[cfg(test)]
mod tests;
mod verdict;
mod written;

use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::stop::Stop;
use crate::toolchain::{Lean, Module, Program, Unit};
use findings::Findings;
pub use parsed::{Spelled, Spelling};
pub use settled::{SettleRequest, Settled};
pub use verdict::{Counts, Kind, Proved, Refusal, Theorem, Verdict};
pub use written::WrittenAction;

/// In import order. They are compiled as one module, because each Lean process takes long to start.
const SOURCES: [&str; 7] = [
    include_str!("../../lean/Audit/Order.lean"),
    include_str!("../../lean/Audit/Event.lean"),
    include_str!("../../lean/Audit/Load.lean"),
    include_str!("../../lean/Audit/Replay.lean"),
    include_str!("../../lean/Audit/Axioms.lean"),
    include_str!("../../lean/Audit/Statement.lean"),
    include_str!("../../lean/Audit/Main.lean"),
];

/// Compiled data and checks of about this size keep the kernel busy for as long as a process takes
/// to start.
const BYTES_PER_SHARE: u64 = 250_000;

pub struct Auditor {
    module: Module,
    /// What it needs besides for a model with its own parser.
    parsed: Option<Module>,
}

pub struct Request<'a> {
    /// The contract, then the recorded data.
    pub trusted: &'a [&'a Module],
    /// In import order.
    pub untrusted: &'a [&'a Module],
    /// The full name of the author's model.
    pub model: &'a str,
    /// The level, from 0, and the number of steps of each certified attempt.
    pub wins: &'a [(usize, usize)],
    /// The author's public theorems.
    pub listed: &'a [String],
}

impl Auditor {
    pub fn prepare(lean: &Lean) -> Result<Self> {
        let module = compile(lean, "Audit", &SOURCES, &[])?;
        Ok(Self {
            module,
            parsed: None,
        })
    }

    fn contract(&self) -> claims::Contract {
        match self.parsed {
            Some(_) => claims::PARSED,
            None => claims::DRAWN,
        }
    }

    pub fn audit(&self, lean: &Lean, request: &Request) -> Result<Verdict> {
        let contract = self.contract();
        let listed = request.listed.iter().map(String::as_str);
        let wanted = claims::ROOTS.into_iter().chain(listed);
        let mut args: Vec<String> = wanted.map(|name| format!("theorem={name}")).collect();
        args.push(format!("lemma={}", contract.invariant_lemma()));
        args.push(format!("model={}", request.model));
        let processes = processes_for(lean, request)?;
        let findings = self.replay(lean, request.trusted, request.untrusted, args, processes)?;
        let judged = findings.and_then(|findings| contract.judge(&findings, request));
        Ok(judged.map_or_else(Verdict::Refused, Verdict::Proved))
    }

    /// Audits another tool's file. What its theorems state is their author's business.
    /// `imports` are the modules of Lean's own that it may rest on.
    pub fn audit_foreign(
        &self,
        lean: &Lean,
        module: &Module,
        imports: &[&str],
        names: &[&str],
    ) -> Result<Result<Vec<Theorem>, Refusal>> {
        let theorems = names.iter().map(|name| format!("theorem={name}"));
        let trusted = imports.iter().map(|name| format!("trusted={name}"));
        let args = theorems.chain(trusted).collect();
        let findings = self.replay(lean, &[], &[module], args, 1)?;
        Ok(findings.and_then(|found| {
            let accepted = names.iter().map(|name| found.require(name)?.accepted());
            accepted.collect()
        }))
    }

    fn replay(
        &self,
        lean: &Lean,
        trusted: &[&Module],
        untrusted: &[&Module],
        args: Vec<String>,
        processes: usize,
    ) -> Result<Result<Findings, Refusal>> {
        let entry = self.parsed.as_ref().map_or("main", |_| "auditParsed");
        let doing = "checking the proof";
        self.with_program(entry, doing, trusted, untrusted, args, |program| {
            shares::run(lean, program, processes)
        })
    }

    /// Hands `run` the program that calls one of the Lean side's entry points.
    fn with_program<T>(
        &self,
        entry: &str,
        doing: &str,
        trusted: &[&Module],
        untrusted: &[&Module],
        mut args: Vec<String>,
        run: impl FnOnce(&Program) -> T,
    ) -> T {
        let oleans: Vec<PathBuf> = untrusted.iter().map(|module| module.olean()).collect();
        args.extend(trusted.iter().map(|m| format!("trusted={}", m.name())));
        args.extend(untrusted.iter().map(|m| format!("untrusted={}", m.name())));
        args.extend(oleans.iter().map(|p| format!("olean={}", p.display())));
        let imports = [&[self.parsed.as_ref().unwrap_or(&self.module)], trusted].concat();
        let header = imports.iter().map(|m| format!("import {}\n", m.name()));
        let program = Program {
            doing,
            text: &(header.collect::<String>() + &format!("def main := Audit.{entry}\n")),
            imports: &imports,
            reads: &oleans.iter().map(PathBuf::as_path).collect::<Vec<&Path>>(),
            args: &args,
        };
        run(&program)
    }
}

/// Compiles some files of the Lean side as one module.
fn compile(lean: &Lean, name: &str, sources: &[&str], imports: &[&Module]) -> Result<Module> {
    let ours = imports.iter().map(|m| format!("import {}\n", m.name()));
    let lines = sources.iter().flat_map(|source| source.lines());
    let (header, body): (Vec<&str>, Vec<&str>) = lines
        .filter(|line| !line.starts_with("import Audit."))
        .partition(|line| line.starts_with("import "));
    let compiled = lean.for_ours(imports).compile(&Unit {
        name,
        what: "gen-lean's auditor",
        text: &(String::from_iter(ours) + &[header, body].concat().join("\n")),
        imports,
        kernel: true,
    })?;
    compiled.module.ok_or_else(|| {
        let cause = compiled.messages.first().map_or("", |first| &first.text);
        let version = lean.version();
        let message = format!("the auditor does not compile with Lean {version}: {cause}");
        Stop::Unchecked(message).into()
    })
}

/// As many processes as the size of the data and the checks makes worthwhile.
fn processes_for(lean: &Lean, request: &Request) -> Result<usize> {
    let mut bytes = 0;
    for module in [request.trusted, request.untrusted]
        .map(<[_]>::last)
        .iter()
        .flatten()
    {
        bytes += fs_err::metadata(module.olean())?.len();
    }
    Ok(usize::try_from(bytes / BYTES_PER_SHARE)?.clamp(1, lean.jobs()))
}
