//! `gen-lean verify`: checks an archive, even one from a dishonest author.

use std::path::PathBuf;

use anyhow::{Result, bail};
use clap::Args;
use serde_json::json;

use super::{Shared, with_lean};
use crate::report::{Report, Verdict};
use crate::stop::Stop;
use crate::toolchain::Lean;
use crate::verify::{self, Archive, Download, Hashed, Rebuilt, Received, kernel};

#[derive(Args)]
pub struct Verify {
    /// An archive's folder, its zip, or a Game.lean
    path: PathBuf,
    /// The SHA-256 that Game.lean must have, alone or in a line from sha256sum
    #[arg(long, value_name = "HEX", value_parser = verify::pasted)]
    sha256: Option<String>,
    /// Compare the hashes and stop. This needs no Lean, and proves nothing
    #[arg(long, conflicts_with = "runs")]
    hash_only: bool,
    /// Run the author's code with your own rights
    #[arg(long)]
    no_sandbox: bool,
    /// Also check the model on a recording of your own, or a folder of them
    #[arg(long, value_name = "PATH")]
    runs: Vec<PathBuf>,
}

pub fn run(args: &Verify, shared: &Shared, report: &mut Report) -> Result<()> {
    // Indented, no line that an archive supplies can pass for a verdict.
    let indented = |text: &str| text.replace('\n', "\n  ");
    let result = judge(args, shared, report);
    for warning in &mut report.warnings {
        *warning = indented(warning);
    }
    result.map_err(|error| {
        let message = indented(&format!("{error:#}"));
        match error.downcast_ref() {
            Some(Stop::Rejected(_)) => Stop::Rejected(message).into(),
            Some(Stop::Unchecked(_)) => Stop::Unchecked(message).into(),
            Some(Stop::Interrupted) => error,
            None => anyhow::Error::msg(message),
        }
    })
}

fn judge(args: &Verify, shared: &Shared, report: &mut Report) -> Result<()> {
    let received = Received::new(Download::open(&args.path)?)?;
    report.archive = Some(args.path.display().to_string());
    report.sha256 = Some(received.sha256.clone());
    let hashed = received.check_hashes(args.sha256.as_deref())?;
    let job = Job {
        args,
        shared,
        received: &received,
    };
    match &received.download {
        _ if args.hash_only => intact(&hashed, "no proof was checked", report),
        Download::Archive(archive) if hashed.ours => job.ours(archive, report),
        _ if !args.runs.is_empty() => {
            bail!("--runs needs the folder or the zip of an archive that gen-lean made")
        }
        _ if hashed.ours => {
            let limit = "no proof was checked, since a bare Game.lean has no recordings to \
                         rebuild its claims from: give the archive's folder or zip";
            intact(&hashed, limit, report)
        }
        _ => job.foreign(report),
    }
}

fn intact(hashed: &Hashed, limit: &str, report: &mut Report) -> Result<()> {
    if hashed.against.is_empty() {
        let found = report.sha256.as_deref().unwrap_or_default();
        return Err(Stop::Unchecked(format!(
            "the file's SHA-256 is {found}, and there is no --sha256 to compare it with; {limit}"
        ))
        .into());
    }
    let against = hashed.against.join(", ");
    let message = format!("the hashes hold ({against}); {limit}");
    report.conclude(Verdict::Intact, message);
    Ok(())
}

/// A model that memorises its runs can answer `unknown` to all others, and so never be wrong.
fn your_steps(total: usize, uncovered: usize, report: &mut Report) -> Result<()> {
    let keys = json!({"your_steps": {"total": total, "uncovered": uncovered}});
    report.add(
        keys,
        format!("  yours     {total} of the steps, {uncovered} uncovered\n"),
    )?;
    if uncovered >= total {
        return Err(Stop::Rejected(format!(
            "the archive's own claims hold, but its model covers none of the {total} steps of \
             your recordings, so a proof about them would say nothing"
        ))
        .into());
    }
    Ok(())
}

/// The part of a check that needs Lean.
struct Job<'a> {
    args: &'a Verify,
    shared: &'a Shared,
    received: &'a Received,
}

impl Job<'_> {
    fn ours(&self, archive: &Archive, report: &mut Report) -> Result<()> {
        let rebuilt = Rebuilt::new(archive, self.received.text()?)?;
        let model = &rebuilt.model;
        report.game = Some(model.name.clone());
        report.parser_trusted = Some(model.manifest.parser.is_some());
        report
            .warnings
            .extend(rebuilt.library_differs_at.map(|line| {
                format!(
                    "from line {line}, the library in formal/Game.lean is not this release's. Its \
                 proofs are audited, but the model means what that text makes it mean"
                )
            }));
        let added = &self.args.runs;
        let wider = (!added.is_empty()).then(|| rebuilt.plan_with(archive, added));
        let wider = wider.transpose()?;
        let plan = wider.as_ref().unwrap_or(&rebuilt.plan);
        report.note_runs(plan);

        let (sealed, widened) = self.with_lean(report, |lean, report| {
            let sealed = kernel::sealed(lean, &rebuilt)?;
            let held_out = |plan| kernel::held_out(lean, model, plan, report);
            Ok((sealed, wider.as_ref().map(held_out).transpose()?))
        })?;
        let levels = plan.runs.levels(&model.manifest);
        report.proved(plan, levels, widened.as_ref().unwrap_or(&sealed));
        if let Some(widened) = widened {
            let total = plan.steps().saturating_sub(rebuilt.plan.steps());
            let uncovered = (widened.counts.uncovered).saturating_sub(sealed.counts.uncovered);
            your_steps(total, uncovered, report)?;
        }
        Ok(())
    }

    fn foreign(&self, report: &mut Report) -> Result<()> {
        let (name, text) = (self.received.name(), self.received.text()?);
        report.theorems = self.with_lean(report, |lean, _| kernel::foreign(lean, &name, text))?;
        report.conclude(
            Verdict::Foreign,
            "this file has no header of gen-lean. Lean's kernel accepted the theorems above, but \
             their statements are the author's own: nothing ties them to a recording, so read them",
        );
        Ok(())
    }

    fn with_lean<T>(
        &self,
        report: &mut Report,
        work: impl FnOnce(&Lean, &mut Report) -> Result<T>,
    ) -> Result<T> {
        let mut sandboxed = None;
        let result = with_lean(self.shared, report, |lean, report| {
            let lean = match self.args.no_sandbox {
                true => lean.untrusted(),
                false => lean.sandboxed()?,
            };
            sandboxed = Some(lean.is_sandboxed());
            report.warnings.extend(self.version_warnings(&lean));
            work(&lean, report)
        });
        report.sandboxed = sandboxed.or(report.sandboxed);
        result
    }

    fn version_warnings(&self, lean: &Lean) -> impl Iterator<Item = String> {
        let used = lean.version();
        let named = self.received.lean_version().filter(|named| named != used);
        let other = named.map(|named| format!("the archive names Lean {named}; {used} is used"));
        let unsound = lean.has_known_kernel_bugs().then(|| {
            format!(
                "releases after Lean {used} fix soundness bugs in its kernel; \
                 if you distrust the author, give the newest with --lean"
            )
        });
        other.into_iter().chain(unsound)
    }
}
