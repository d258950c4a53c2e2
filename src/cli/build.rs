//! `gen-lean build`: proves a model and writes its archive.

use std::num::NonZero;
use std::path::PathBuf;
use std::time::Instant;

use anyhow::Context;
use clap::Args;
use serde_json::json;

use super::check::{Inputs, agreeing};
use super::{Shared, with_lean};
use crate::author::archive::{self, Aim, Place, Turn, Zip};
use crate::author::prove::{Appendix, Prover, Replayed};
use crate::author::runs::{Firsts, Purpose};
use crate::author::solve::{Plans, sealing};
use crate::author::{scaffold, seal};
use crate::base::Result;
use crate::base::digest::sha256;
use crate::format::{Files, SEALED};
use crate::lean::Lean;
use crate::show::changes::Changes;
use crate::show::page::{self, Cost, Download, Page};
use crate::show::report::Report;
use crate::verify::Proved;

#[derive(Args)]
pub struct Build {
    #[command(flatten)]
    inputs: Inputs,
    /// The folder in which the archive's folder is made
    #[arg(long, value_name = "DIR", default_value = "archive")]
    out: PathBuf,
    /// Also write the archive as DIR/GAME.zip
    #[arg(long)]
    zip: bool,
    /// Write the archive after the replay, with nothing proved
    #[arg(long)]
    no_check: bool,
    /// Also seal the shortest win of each level for which it can be proved
    #[arg(long, conflicts_with = "no_check")]
    shortest: bool,
    /// The most moves that the proof of one level may check [default: 200000, and 10000 for a lower bound]
    #[arg(long, value_name = "MOVES", requires = "shortest")]
    effort: Option<NonZero<u32>>,
}

pub fn run(args: &Build, shared: &Shared, report: &mut Report) -> Result<()> {
    let budget = shared.budget();
    let (model, runs) = &args.inputs.load(Purpose::Seal, &budget, report)?;
    if let Some(warning) = scaffold::leftovers::warning(model) {
        report.warnings.push(warning);
        if !shared.json {
            report.warn_now()?;
        }
    }
    let aim = if args.no_check { Aim::Replayed } else { Aim::Proved };
    let mut place = Place::new(&args.out, model, runs, aim)?;
    let inputs = seal::Inputs::new(model, runs, &budget)?;
    if args.zip {
        place.zip = Some(Zip::new(&args.out, &place.folder, model, &inputs.files)?);
    }
    place.check(&inputs.files, &budget)?;
    let (lean, started) = (&Lean::find(shared.lean(), budget)?, Instant::now());
    let prover = Prover { lean, model, runs };
    let (mut files, replayed, proved) =
        with_lean(lean, report, |report| make(args, shared, &prover, &inputs, report))?;
    let seal = sha256(&files[SEALED]);
    report.about.sha256 = Some(seal.clone());

    let page = Page::new(&page::Build {
        model,
        runs,
        plan: &runs.plan,
        replay: &replayed.replay,
        proved: proved.as_ref().map(Proved::claims),
        report,
        figures: report.figures.as_ref().context("the build counted no steps")?,
        cost: &Cost::of(lean, report, started)?,
    })?;
    files.insert(archive::PAGE.to_owned(), page.in_archive()?.into());
    files.insert(archive::ATTRIBUTES.to_owned(), archive::ATTRIBUTES_TEXT.into());
    files.insert(archive::RECORD.to_owned(), record(report, &files)?);
    seal::check_limits(&files)?;
    let aside = place.write_aside(&files)?;

    let turn = Turn::to_write(&args.out, lean.budget())?;
    let changes = Changes::find(&args.out, model, &files);
    place.replace(&aside, &files, &turn)?;
    report.about.archive = Some(place.folder.display().to_string());
    if let Some(zip) = &place.zip {
        let download = Download::new(&zip.path, &place.folder, aside.zip_bytes, files.len());
        report.warnings.extend(page.write_beside(&download)?);
        let path = zip.path.display().to_string();
        report.add(json!({ "zip": path }), format!("  zip       {path}\n"))?;
    } else {
        let zip = Zip::path(&args.out, &model.name);
        if Zip::is_of_another_build(&zip, &seal, aim) {
            report.warnings.push(format!(
                "{} and the page beside it are of an earlier build; give --zip to renew them",
                zip.display()
            ));
        }
    }
    if let Some(changes) = changes {
        report.add(json!({ "changes": changes }), changes.to_string())?;
    }
    report.warnings.extend(page::write_listing(&args.out, &turn)?);
    Ok(())
}

/// The archive's evidence, and what its page is made from.
fn make(
    args: &Build,
    shared: &Shared,
    prover: &Prover,
    inputs: &seal::Inputs,
    report: &mut Report,
) -> Result<(Files, Replayed, Option<Proved>)> {
    if args.no_check {
        let replayed = agreeing(prover, prover.replay()?, report)?;
        report.replayed();
        return Ok((prover.seal(inputs, &replayed)?, replayed, None));
    }
    let (replayed, files, proved);
    if args.shortest {
        replayed = agreeing(prover, prover.replay()?, report)?;
        let warnings;
        let firsts = Firsts::load(prover.model, &args.inputs.runs, None)?.0;
        let plans = Plans::new(super::solve::start_up(prover.lean, prover.model, firsts, shared)?);
        (files, proved, warnings) = sealing::prove(prover, inputs, &replayed, plans, args.effort)?;
        report.warnings.extend(warnings);
    } else {
        replayed = agreeing(prover, prover.ahead_of_proof(|| prover.replay())?, report)?;
        (files, proved) = prover.prove(inputs, &replayed, &Appendix::default())?;
    }
    report.proved(&prover.runs.plan, &proved);
    Ok((files, replayed, Some(proved)))
}

/// The report with its date, and without the warnings and skipped files, which hold paths of the author's machine.
fn record(report: &Report, files: &Files) -> Result<Vec<u8>> {
    let mut record = serde_json::to_value(report)?;
    if let Some(keys) = record.as_object_mut() {
        keys.retain(|key, _| !["warnings", "skipped_files"].contains(&&**key));
        keys.insert("date".into(), json!(jiff::Timestamp::now().strftime("%F").to_string()));
        keys.insert("gen_lean_version".into(), json!(env!("CARGO_PKG_VERSION")));
        keys.insert("unlisted".into(), json!(archive::unlisted_digests(files)));
    }
    Ok(format!("{record:#}\n").into())
}
