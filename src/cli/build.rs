//! `gen-lean build`: proves a model and writes its archive.

use std::num::NonZero;
use std::path::PathBuf;
use std::time::Instant;

use anyhow::Result;
use clap::Args;
use serde_json::json;

use super::check::Inputs;
use super::{Shared, with_lean};
use crate::archive::{self, Place, Zip};
use crate::page::{self, Cost, Download, Page};
use crate::prove::Prover;
use crate::report::{Report, Verdict};
use crate::solve::{USUAL_EFFORT, sealing};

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
    /// The most moves that the proof of one shortest win may check
    #[arg(long, value_name = "MOVES", default_value_t = USUAL_EFFORT, requires = "shortest")]
    effort: NonZero<u32>,
}

pub fn run(args: &Build, shared: &Shared, report: &mut Report) -> Result<()> {
    let (model, plan) = args.inputs.load(shared, report)?;
    let aim = if args.no_check {
        Verdict::Replayed
    } else {
        Verdict::Proved
    };
    let place = Place::new(&args.out, &model, &plan, aim)?;
    let zip = args.zip.then(|| Zip::new(&args.out, &model, aim));
    let zip = zip.transpose()?;
    let (mut files, replay, proved, cost) = with_lean(shared, report, |lean, report| {
        let started = Instant::now();
        let prover = Prover::new(lean, &model, &plan)?;
        let (sealed, replay, proved) = if args.no_check {
            let replay = prover.quick(report)?;
            report.replayed();
            (prover.seal(&replay)?, replay, None)
        } else {
            let (replay, sealed, proved) = match args.shortest {
                true => sealing::build(lean, &model, &plan, args.effort.get(), report)?,
                false => prover.build(report)?,
            };
            report.proved(&plan, plan.runs.levels(&model.manifest), &proved);
            (sealed, replay, Some(proved))
        };
        report.sha256 = Some(sealed.sha256.clone());
        let files = archive::evidence(&model, &plan, &sealed, lean.version())?;
        Ok((files, replay, proved, Cost::of(lean, report, started)?))
    })?;
    files.insert(archive::RECORD.to_owned(), record(report)?);
    let changes = archive::Changes::find(&args.out, &model, &files);
    let page = Page::new(&page::Build {
        model: &model,
        plan: &plan,
        replay: &replay,
        proved: proved.as_ref(),
        report,
        cost: &cost,
    })?;
    files.insert(archive::PAGE.to_owned(), page.in_archive()?.into());
    place.write(&files)?;
    report.archive = Some(place.folder.display().to_string());
    if let Some(zip) = zip {
        let bytes = zip.write(&place.folder, &files)?;
        let download = Download::new(&zip.path, &place.folder, bytes, files.len());
        report.warnings.extend(page.write_beside(&download)?);
        let path = zip.path.display().to_string();
        report.add(json!({ "zip": path }), format!("  zip       {path}\n"))?;
    } else {
        let zip = Zip::path(&args.out, &model.name);
        if Zip::is_of_another_build(&zip, report.sha256.as_deref().unwrap_or_default(), aim) {
            report.warnings.push(format!(
                "{} and the page beside it are of an earlier build; give --zip to renew them",
                zip.display()
            ));
        }
    }
    if let Some(changes) = changes {
        report.add(json!({ "changes": changes }), changes.to_string())?;
    }
    report.warnings.extend(page::write_listing(&args.out)?);
    Ok(())
}

/// The report with its date, and without the warnings, which hold paths of the author's machine.
fn record(report: &Report) -> Result<Vec<u8>> {
    let mut record = serde_json::to_value(report)?;
    if let Some(keys) = record.as_object_mut() {
        keys.remove("warnings");
        keys.insert(
            "date".into(),
            json!(jiff::Timestamp::now().strftime("%F").to_string()),
        );
        keys.insert("gen_lean_version".into(), json!(env!("CARGO_PKG_VERSION")));
    }
    Ok(format!("{record:#}\n").into())
}
