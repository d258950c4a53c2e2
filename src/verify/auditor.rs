//! Runs `lean/Audit`, which replays untrusted modules through the kernel on top of trusted ones.

use std::path::PathBuf;

use super::findings::{Findings, Refusal};
use super::modules::Subject;
use super::shares;
use crate::base::Result;
use crate::format::Kind;
use crate::lean::{self, Lean, Module, Program, Trusted};

/// In import order. Each list is compiled as one module, because a Lean process takes long to start.
const SOURCES: [&str; 8] =
    ["Event", "Order", "Load", "Replay", "Axioms", "Statement", "Model", "Main"];
const PARSED_SOURCES: [&str; 3] = ["Parsed/Terms", "Parsed/Describe", "Parsed/Main"];

/// Compiled data and checks of about this size keep the kernel busy for as long as a process takes
/// to start.
const BYTES_PER_SHARE: u64 = 250_000;

pub struct Auditor {
    pub module: Trusted,
    /// Its `main`, as a Lean term.
    pub entry: String,
}

pub struct Request<'a> {
    pub trusted: Vec<&'a Trusted>,
    /// In import order.
    pub untrusted: Vec<&'a Module>,
    /// Left out, it follows from the size of the data and the checks.
    pub processes: Option<usize>,
}

impl<'a> Request<'a> {
    pub(super) fn new(
        subject: &'a Subject,
        data: &'a Trusted,
        evidence: &'a [Module],
        processes: Option<usize>,
    ) -> Self {
        Self {
            trusted: vec![&subject.contract, &subject.guard, data],
            untrusted: subject.judged.iter().chain(evidence).collect(),
            processes,
        }
    }
}

impl Auditor {
    /// For a model with its own parser, it also compares the readings with the reference.
    pub fn new(lean: &Lean, kind: Kind) -> Result<Self> {
        let module = compile(lean, "Audit", &SOURCES, &[])?;
        let (module, entry) = match kind {
            Kind::Drawn => (module, "Audit.main"),
            Kind::Parsed => {
                (compile(lean, "AuditParsed", &PARSED_SOURCES, &[&module])?, "Audit.parsed")
            }
        };
        Ok(Self { module, entry: entry.to_owned() })
    }

    pub(super) fn replay(
        &self,
        lean: &Lean,
        request: &Request,
    ) -> Result<Result<Findings, Refusal>> {
        let last = [request.trusted.last().map(|data| &***data), request.untrusted.last().copied()];
        let sizes = last.iter().flatten().flat_map(|module| module.olean().metadata());
        let worthwhile =
            usize::try_from(sizes.map(|file| file.len()).sum::<u64>() / BYTES_PER_SHARE)?;
        let processes = request.processes.unwrap_or(worthwhile).clamp(1, lean.budget().limits.jobs);
        self.ask(lean, "checking the proof", request, |program| {
            shares::run(lean, program, processes)
        })
    }

    /// Has `run` run the program on these modules, unless the cache holds its answer.
    pub fn ask<T: serde::Serialize + serde::de::DeserializeOwned>(
        &self,
        lean: &Lean,
        doing: &str,
        Request { trusted, untrusted, .. }: &Request,
        run: impl FnOnce(&Program) -> Result<T>,
    ) -> Result<T> {
        let reads = &Vec::<PathBuf>::from_iter(untrusted.iter().map(|module| module.olean()));
        let mut args =
            Vec::from_iter(trusted.iter().map(|module| format!("trusted={}", module.name())));
        args.extend(untrusted.iter().map(|module| format!("untrusted={}", module.name())));
        args.extend(reads.iter().map(|path| format!("olean={}", path.display())));
        let imports =
            &Vec::from_iter([&self.module].iter().chain(trusted).map(|module| &***module));
        let text = &format!("def main := {}\n", self.entry);
        let key = imports.iter().chain(untrusted).map(|module| module.key()).chain([&**text]);
        let program = Program { doing, imports, text, reads, args: &args };
        lean.cache().json(&Vec::from_iter(key.map(str::as_bytes)), || run(&program))
    }
}

fn compile(lean: &Lean, name: &str, files: &[&str], imports: &[&Trusted]) -> Result<Trusted> {
    let sources = files.iter().filter_map(|file| lean::source(&format!("Audit/{file}.lean")));
    let lines = sources.flat_map(str::lines).filter(|line| !line.starts_with("import Audit."));
    let (header, body): (Vec<&str>, Vec<&str>) =
        lines.partition(|line| line.starts_with("import "));
    lean.ours(name, "gen-lean's auditor", imports, &[header, body].concat().join("\n"))
}
