//! `gen-lean verify`: checks an archive, even one from a dishonest author.

mod real;

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use clap::Args;

use super::games::Games;
use super::{Shared, with_lean};
use crate::author::held_out::HeldOut;
use crate::author::progress;
use crate::author::runs::{self, Runs};
use crate::base::digest::sha256;
use crate::base::{Result, ensure, reject, unchecked};
use crate::format::v1::{self, Sealed, project};
use crate::format::{self, Files, Format, Kind, SEALED, SUMS, sums};
use crate::game::Game;
use crate::lean::{Budget, Lean};
use crate::model::{self, Model};
use crate::show::report::Report;
use crate::verify::download::{self, Download};
use crate::verify::{self, Question, foreign};

#[derive(Args)]
pub struct Verify {
    /// An archive's folder, its zip or .tar.gz, or a Game.lean
    path: PathBuf,
    /// The SHA-256 that Game.lean must have, alone or in a line from sha256sum
    #[arg(long, value_name = "HEX", value_parser = pasted)]
    sha256: Option<String>,
    /// Compare the hashes and stop. This needs no Lean, and proves nothing
    #[arg(long, conflicts_with_all = ["runs", "games"])]
    hash_only: bool,
    /// Run the author's code with your own rights
    #[arg(long)]
    no_sandbox: bool,
    /// Also check the model on a recording of your own, or a folder or zip of them
    #[arg(long, value_name = "PATH")]
    runs: Vec<PathBuf>,
    #[command(flatten)]
    games: Games,
    /// Also check the model on this many steps of fresh play in the real game
    #[arg(long, value_name = "STEPS", requires = "games")]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=MOST_PROBE_STEPS))]
    probe: Option<u32>,
    /// Repeat the fresh play of an earlier --probe
    #[arg(long, value_name = "S", requires = "probe")]
    seed: Option<u64>,
}

/// The kernel takes about 15 minutes for so many.
const MOST_PROBE_STEPS: i64 = 50_000;
/// For each answer of the real game.
const GAME_DEADLINE: Duration = Duration::from_secs(10);

/// Finds the digest in what a reader pasted: alone, or in a line that a checksum tool printed.
fn pasted(text: &str) -> Result<String, &'static str> {
    let mut words = text.split(|c: char| !c.is_ascii_alphanumeric());
    let digest = words.find(|word| sums::is_digest(word));
    (digest.map(str::to_ascii_lowercase)).ok_or("a SHA-256 is 64 hexadecimal digits")
}

struct Job<'a> {
    args: &'a Verify,
    shared: &'a Shared,
    budget: Arc<Budget>,
}

pub fn run(args: &Verify, shared: &Shared, report: &mut Report) -> Result<()> {
    report.about.quotes_archive = true;
    let job = Job { args, shared, budget: shared.budget() };
    let download = download::open(&args.path, &job.budget)?;
    let (name, bytes, files) = match &download {
        Download::Archive(files, _) => {
            (SEALED.to_owned(), format::file(files, SEALED)?, Some(files))
        }
        Download::Bare(bytes) => (args.path.display().to_string(), &bytes[..], None),
    };
    report.about.archive = Some(args.path.display().to_string());
    report.about.sha256 = Some(sha256(bytes));
    let mut against = Vec::new();
    if let Some(expected) = &args.sha256 {
        sums::compare(&name, bytes, expected, "--sha256", &job.budget)?;
        against.push("--sha256");
    }
    let format = Format::of(bytes)?;
    match (&format, &download) {
        (Format::V1, Download::Archive(files, folder)) if !args.hash_only => {
            return job.ours(files, folder, report);
        }
        (Format::V1, Download::Archive(files, _)) => {
            v1::check_hashes(files, &job.budget)?;
            against.extend([SUMS, "the header of the sealed file"]);
        }
        (Format::Foreign, Download::Archive(files, _)) if files.contains_key(SUMS) => {
            against.extend(sums::check(files, &job.budget)?.contains(SEALED).then_some(SUMS));
        }
        _ => {}
    }
    for (flag, is_given) in
        [("--runs", !args.runs.is_empty()), ("--games", args.games.games.is_some())]
    {
        ensure!(!is_given, "{flag} needs the folder or the zip of an archive that gen-lean made");
    }
    match format {
        _ if args.hash_only => intact(&against, "no proof was checked", report),
        Format::V1 => {
            let limit = "no proof was checked, since a bare Game.lean has no recordings to \
                         rebuild its claims from: give the archive's folder or zip";
            intact(&against, limit, report)
        }
        Format::Foreign => job.foreign(&name, bytes, files, report),
    }
}

fn intact(against: &[&str], limit: &str, report: &mut Report) -> Result<()> {
    if against.is_empty() {
        let found = report.about.sha256.as_deref().unwrap_or_default();
        unchecked!(
            "the file's SHA-256 is {found}, and there is no --sha256 to compare it with; {limit}"
        );
    }
    report.intact(&format!("the hashes hold ({}); {limit}", against.join(", ")));
    Ok(())
}

impl Job<'_> {
    fn ours(&self, files: &Files, folder: &str, report: &mut Report) -> Result<()> {
        let sealed = &v1::open(files, &self.budget)?;
        describe(sealed, folder, report);
        let added = &self.args.runs;
        let wider = (!added.is_empty()).then(|| Runs::widen(sealed, added, &self.budget));
        let wider = wider.transpose()?;
        report.name_runs(wider.iter().flat_map(Runs::names));
        let mut game = self.game(sealed)?;
        let named = sealed.lean_version.as_deref();
        let lean = &self.lean(named, report)?;
        with_lean(lean, report, |report| {
            let stage = progress::stage("Checking in the kernel");
            let judged = verify::judge(lean, sealed, Question::Sealed);
            let passed = &judged.map_err(|fault| fault.verdict(SEALED, named, lean))?;
            drop(stage);
            if wider.is_none() && game.is_none() {
                report.proved(&sealed.plan, passed);
                return Ok(());
            }
            let model = &Model::of_archive(files, &sealed.manifest, &passed.claims().model);
            let (archive, mut findings) =
                (real::Passed { lean, sealed, passed, model }, Vec::new());
            if let Some(game) = &mut game {
                findings.push(archive.repeat_runs(game, report)?);
                if let Some(steps) = self.args.probe {
                    findings.push(archive.probe(
                        game,
                        usize::try_from(steps)?,
                        self.args.seed,
                        report,
                    )?);
                }
            }
            match &wider {
                Some(runs) => held_out(&HeldOut { lean, sealed, passed, model, runs }, report)?,
                None => report.proved(&sealed.plan, passed),
            }
            findings.iter().for_each(|finding| report.qualify(finding));
            Ok(())
        })
    }

    /// Started before any proof is checked, so that a lack shows at once.
    fn game(&self, sealed: &Sealed) -> Result<Option<Game>> {
        if self.args.probe.is_some() && sealed.plan.kind == Kind::Parsed {
            unchecked!(
                "the model has its own parser, and an archive's is never run, so --probe has no \
                 readings to compare; give --runs with readings of your own"
            );
        }
        let certified = &sealed.plan.runs[sealed.plan.certified];
        let runs = [certified].into_iter().chain(&sealed.plan.runs).map(|run| &run.recording);
        let installed = self.args.games.find(&sealed.manifest.game, runs)?;
        let deadline = GAME_DEADLINE.min(self.budget.limits.timeout);
        installed.map(|game| Game::start(&game, &self.budget, deadline)).transpose()
    }

    fn foreign(
        &self,
        name: &str,
        bytes: &[u8],
        files: Option<&Files>,
        report: &mut Report,
    ) -> Result<()> {
        let Ok(text) = str::from_utf8(bytes) else {
            reject!("{name} is not UTF-8 text");
        };
        let named = files.and_then(|files| project::lean_version(files, project::TOOLCHAIN));
        let lean = &self.lean(named.as_deref(), report)?;
        let theorems = with_lean(lean, report, |_| {
            let _stage = progress::stage("Checking in the kernel");
            foreign::check(lean, name, text)
                .map_err(|fault| fault.verdict(name, named.as_deref(), lean))
        })?;
        report.foreign(theorems);
        Ok(())
    }

    /// `named` is the version that the archive names.
    fn lean(&self, named: Option<&str>, report: &mut Report) -> Result<Lean> {
        let lean = Lean::find(self.shared.lean(), Arc::clone(&self.budget))?;
        let lean = match self.args.no_sandbox {
            true => lean.for_stranger(),
            false => lean.sandboxed()?,
        };
        let used = lean.version();
        if let Some(named) = named.filter(|&named| !lean.stands_for(named)) {
            report.warnings.push(format!("the archive names Lean {named}; {used} is used"));
        }
        report.warnings.extend(lean.kernel_warning());
        Ok(lean)
    }
}

/// What is known before any Lean runs.
fn describe(sealed: &Sealed, folder: &str, report: &mut Report) {
    let (id, named) = (&sealed.manifest.game, model::name_in(folder));
    report.about.game = Some(named.unwrap_or(id).to_owned());
    report.about.game_id = Some(id.clone());
    report.about.parser_trusted = Some(sealed.plan.kind == Kind::Parsed);
    if let Some(line) = model::library::unreleased_from(&sealed.sections.library) {
        report.warnings.push(format!(
            "from line {line}, the library in formal/Game.lean is not this release's. Its \
             proofs are audited, but the model means what that text makes it mean"
        ));
    }
    if let Some(name) = named.filter(|name| name.split('-').next() != id.split('-').next()) {
        report.warnings.push(format!(
            "the archive's folder is named for {name:?}, but the game that is sealed in it is {id}"
        ));
    }
    report.name_runs(sealed.plan.runs.iter().map(|run| run.name.clone()));
    report.warnings.extend(runs::warnings_about(sealed));
}

fn held_out(held_out: &HeldOut, report: &mut Report) -> Result<()> {
    let HeldOut { lean, passed, model, runs, .. } = *held_out;
    report.show_runs(runs);
    let replayed = held_out.replay()?;
    report.show_replay(&runs.plan, &replayed, lean.cache())?;
    replayed.require_agreement(model, &runs.plan)?;
    let judged = held_out.prove(&replayed);

    let in_all = judged.as_ref().map_or(&replayed.counts, |proved| &proved.play().counts).uncovered;
    let total = runs.plan.steps() - held_out.sealed.plan.steps();
    let uncovered = in_all.saturating_sub(passed.play().counts.uncovered);
    report.count_your_steps(total, uncovered);
    report.proved(&runs.plan, &judged?);
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_digest_is_found_however_it_was_pasted() {
        let digest = sha256(b"");
        for text in [
            digest.to_uppercase(),
            format!(" {digest}  formal/Game.lean\n"),
            format!("\\{digest} *formal\\\\Game.lean"),
            format!("SHA256 (Game.lean) = {digest}"),
            format!("sha256:{digest}"),
        ] {
            assert_eq!(pasted(&text).unwrap(), digest);
        }
        for text in ["", &digest[1..], &format!("{digest}0")] {
            assert!(pasted(text).is_err());
        }
    }
}
