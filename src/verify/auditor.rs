//! Runs `lean/Audit`, which replays untrusted modules through the kernel on top of trusted ones.

use std::path::PathBuf;

use super::findings::{Findings, Refusal};
use super::shares;
use crate::base::Result;
use crate::format::Kind;
use crate::lean::{self, Lean, Module, Program, Trusted};

/// In import order. Each list is compiled as one module, because a Lean process takes long to start.
const SOURCES: [&str; 9] =
    ["Event", "Order", "Load", "Replay", "Known", "Axioms", "Statement", "Model", "Main"];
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

    /// Builds on the last audit that passed in the first of `series` that has one. Only that of the
    /// very first is expected to spare much work.
    pub(super) fn replay(
        &self,
        lean: &Lean,
        request: &Request,
        series: &[String],
    ) -> Result<Result<Findings, Refusal>> {
        let data = request.trusted.last().map(|data| &***data);
        let modules = Vec::from_iter(data.into_iter().chain(request.untrusted.iter().copied()));
        let ends = [data, modules.last().copied()].into_iter().flatten();
        let bytes: u64 = ends.flat_map(|end| end.olean().metadata()).map(|it| it.len()).sum();
        let passed = series.iter().find_map(|key| {
            let (files, bytes): (Vec<(String, String)>, u64) =
                lean.cache().value(&[key.as_bytes()])?;
            let file = |(key, name): &(String, String)| {
                lean.cached(key).map(|entry| (entry.path(&format!("{name}.olean")), entry))
            };
            let spared = if *key == series[0] { bytes } else { 0 };
            Some((files.iter().map(file).collect::<Option<Vec<_>>>()?, spared))
        });
        let (earlier, spared) = passed.unwrap_or_default();
        let worthwhile = usize::try_from(bytes.saturating_sub(spared) / BYTES_PER_SHARE)?;
        let processes = request.processes.unwrap_or(worthwhile).clamp(1, lean.budget().limits.jobs);
        let found = self.ask(lean, "checking the proof", request, |program| {
            let earlier = earlier.iter().map(|(path, _)| format!("earlier={}", path.display()));
            let args = &Vec::from_iter(earlier.chain(program.args.iter().cloned()));
            shares::run(lean, &Program { args, ..*program }, processes)
        })?;
        let files = Vec::from_iter(modules.iter().map(|module| (module.key(), module.name())));
        for key in series.iter().filter(|_| found.is_ok()) {
            let _ = lean.cache().store_here(&[key.as_bytes()], &(&files, bytes), &[]);
        }
        Ok(found)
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
