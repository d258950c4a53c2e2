//! Proves one model, and writes its archive, its zip and their pages.

use std::sync::Arc;
use std::time::Instant;

use anyhow::Context;
use serde_json::json;

use super::Build;
use crate::author::archive::{self, Place, Turn, Zip};
use crate::author::prove::{Appendix, Prover, Replayed};
use crate::author::runs::{Firsts, Purpose};
use crate::author::solve::drawing::{self, DrawnWins};
use crate::author::solve::{Plans, sealing};
use crate::author::{scaffold, seal};
use crate::base::Result;
use crate::base::digest::sha256;
use crate::cli::check::{Inputs, agreeing};
use crate::cli::{Shared, solve, with_lean};
use crate::format::{Files, SEALED};
use crate::lean::{Budget, Lean};
use crate::model::Model;
use crate::show::changes::Changes;
use crate::show::page::{self, Cost, Download, Page};
use crate::show::report::{Report, Score};
use crate::verify::Proved;

pub struct Job<'a> {
    pub args: &'a Build,
    pub shared: &'a Shared,
    pub model: &'a Model,
    pub inputs: &'a Inputs,
}

/// The archive's evidence, and what its page is made from.
struct Made {
    files: Files,
    replayed: Replayed,
    proved: Option<Proved>,
    drawn: DrawnWins,
    lacked_planner: bool,
}

pub struct Written {
    /// In which the caller brings the folder's list up to date.
    pub turn: Turn,
    /// If so, the same inputs may get better wins once the machine can build native code.
    pub lacked_planner: bool,
}

impl Job<'_> {
    pub fn run(&self, budget: Arc<Budget>, report: &mut Report) -> Result<Written> {
        let Self { args: Build { out, options, .. }, shared, model, .. } = *self;
        let runs = &self.inputs.load_runs(model, Purpose::Seal, &budget, report)?;
        if let Some(warning) = scaffold::leftovers::warning(model) {
            report.warnings.push(warning);
            if !shared.json {
                report.warn_now()?;
            }
        }
        let mut place = Place::new(out, model, runs, options.aim())?;
        let inputs = seal::Inputs::new(model, runs, &budget)?;
        if options.zip {
            place.zip = Some(Zip::new(out, &place.folder, model, &inputs.files)?);
        }
        place.check(&inputs.files, &budget)?;
        let (lean, started) = (&Lean::find(shared.lean(), budget)?, Instant::now());
        let prover = Prover { lean, model, runs };
        let Made { mut files, replayed, proved, drawn, lacked_planner } =
            with_lean(lean, report, |report| self.make(&prover, &inputs, report))?;
        let proved = proved.as_ref().map(Proved::claims);
        let score = Score::new(&model.manifest, &runs.plan, &replayed.replay, proved);
        report.wins = Some(score.clone());
        report.about.sha256 = Some(sha256(&files[SEALED]));

        let page = Page::new(&page::Build {
            model,
            runs,
            plan: &runs.plan,
            replay: &replayed.replay,
            proved,
            drawn: &drawn,
            score: &score,
            report,
            figures: report.figures.as_ref().context("the build counted no steps")?,
            cost: &Cost::of(lean, report, started)?,
        })?;
        files.insert(archive::PAGE.to_owned(), page.in_archive(options.zip)?.into());
        files.insert(archive::ATTRIBUTES.to_owned(), archive::ATTRIBUTES_TEXT.into());
        files.insert(archive::RECORD.to_owned(), record(report, &files)?);
        seal::check_limits(&files)?;
        let turn = self.write(&place, &files, &page, lean.budget(), report)?;
        Ok(Written { turn, lacked_planner })
    }

    fn make(&self, prover: &Prover, inputs: &seal::Inputs, report: &mut Report) -> Result<Made> {
        let (options, plan) = (&self.args.options, &prover.runs.plan);
        let (mut drawn, mut lacked_planner) = (DrawnWins::new(), false);
        if options.no_check {
            let replayed = agreeing(prover, prover.replay()?, report)?;
            report.replayed();
            let files = prover.seal(inputs, &replayed)?;
            return Ok(Made { files, replayed, proved: None, drawn, lacked_planner });
        }
        let (replayed, files, proved);
        if options.shortest {
            replayed = agreeing(prover, prover.replay()?, report)?;
            let firsts = Firsts::load(self.model, &self.inputs.runs, None)?.0;
            let mut plans =
                Plans::new(solve::start_up(prover.lean, self.model, firsts, self.shared)?);
            let warnings;
            (files, proved, warnings) =
                sealing::prove(prover, inputs, &replayed, &mut plans, options.effort)?;
            report.warnings.extend(warnings);
            lacked_planner = plans.lacked_planner();
            drawn = drawing::of_shortest(&mut plans.running, plan, proved.claims())?;
        } else {
            replayed = agreeing(prover, prover.ahead_of_proof(|| prover.replay())?, report)?;
            (files, proved) = prover.prove(inputs, &replayed, &Appendix::default())?;
        }
        report.proved(plan, &proved);
        Ok(Made { files, replayed, proved: Some(proved), drawn, lacked_planner })
    }

    fn write(
        &self,
        place: &Place,
        files: &Files,
        page: &Page,
        budget: &Budget,
        report: &mut Report,
    ) -> Result<Turn> {
        let Build { out, options, .. } = self.args;
        let aside = place.write_aside(files)?;
        let turn = Turn::to_write(out, budget)?;
        let changes = Changes::find(out, self.model, files);
        place.replace(&aside, files, &turn)?;
        report.about.archive = Some(place.folder.display().to_string());
        if let Some(zip) = &place.zip {
            let download = Download::new(&zip.path, &place.folder, aside.zip_bytes, files.len());
            report.warnings.extend(page.write_beside(&download)?);
            let path = zip.path.display().to_string();
            report.add(json!({ "zip": path }), format!("  zip       {path}\n"))?;
        } else {
            let zip = Zip::path(out, &self.model.name);
            if Zip::is_of_another_build(&zip, &sha256(&files[SEALED]), options.aim()) {
                report.warnings.push(format!(
                    "{} and the page beside it are of an earlier build; give --zip to renew them",
                    zip.display()
                ));
            }
        }
        if let Some(changes) = changes {
            report.add(json!({ "changes": changes }), changes.to_string())?;
        }
        Ok(turn)
    }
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
