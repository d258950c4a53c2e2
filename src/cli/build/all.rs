//! `build --all`: every built-in model in one folder, each with a clock and a verdict of its own.

use std::cmp::Reverse;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use serde_json::json;

use super::Build;
use super::one::{Job, Written};
use crate::author::archive::{self, Kept, Turn};
use crate::author::progress::Batch;
use crate::base::{Result, parallel};
use crate::cli::check::Inputs;
use crate::cli::{Shared, with_lean};
use crate::lean::{Budget, Lean, Limits, interrupt};
use crate::model::{Model, builtin};
use crate::show::page;
use crate::show::report::{Built, Report};

struct Site<'a> {
    args: &'a Build,
    shared: &'a Shared,
    kept: Kept<'a>,
}

pub fn run(args: &Build, shared: &Shared, report: &mut Report) -> Result<()> {
    // What would fail every model is said once.
    archive::out::check(&args.out, archive::PAGE)?;
    let lean = &Lean::find(shared.lean(), shared.budget())?;
    let kept = Kept::new(lean.cache(), &args.out, format!("{:?}", args.options));
    let site = Site { args, shared, kept };

    let built = with_lean(lean, report, |_| site.build())?;
    report.built_all(built);
    if args.out.exists() {
        let turn = Turn::to_write(&args.out, &shared.budget())?;
        report.warnings.extend(page::write_listing(&args.out, &turn)?);
        let path = args.out.join(archive::PAGE).display().to_string();
        report.add(json!({ "site": path }), format!("  site      {path}\n"))?;
    }
    Ok(())
}

impl Site<'_> {
    /// Sorted by name.
    fn build(&self) -> Result<Vec<Built>> {
        let (mut built, mut wanted) = (Vec::new(), Vec::new());
        for name in builtin::names() {
            match self.kept.find(name) {
                Some(earlier) => {
                    built.push(Built::new(name, earlier)?.unchanged_in(&self.args.out))
                }
                None => wanted.push(name),
            }
        }
        if !wanted.is_empty() {
            // Those with most Lean tend to take longest, and should not keep one core busy at the end.
            wanted.sort_by_cached_key(|name| Reverse(builtin::lean_bytes(name)));
            built.extend(self.build_side_by_side(&wanted)?);
        }
        built.sort_by(|a, b| a.game.cmp(&b.game));
        Ok(built)
    }

    /// The jobs are dealt out, and not shared, so that no model's time runs while it waits for another.
    fn build_side_by_side(&self, names: &[&str]) -> Result<Vec<Built>> {
        let limits = self.shared.limits();
        let workers = limits.jobs.min(names.len());
        let shares = Vec::from_iter((0..workers).map(|worker| (limits.jobs + worker) / workers));
        let (batch, taken) = (Batch::new("Building", names.len()), AtomicUsize::new(0));
        let built = parallel::map(&shares, |&jobs| {
            let mut built = Vec::new();
            while let Some(name) = names.get(taken.fetch_add(1, Ordering::Relaxed)) {
                let stage = batch.begin(name);
                let one = self.build_one(name, Limits { jobs, ..limits });
                drop(stage);
                interrupt::check()?;
                let one = one?;
                batch.end(&format!("{name}: {}", one.verdict.word()));
                built.push(one);
            }
            Ok(built)
        })?;
        Ok(built.into_iter().flatten().collect())
    }

    fn build_one(&self, name: &str, limits: Limits) -> Result<Built> {
        let (Self { args, shared, .. }, mut report) = (self, Report::default());
        let (budget, inputs) = (Arc::new(Budget::new(limits)), &Inputs::default());
        let ended = Model::builtin(name)
            .and_then(|model| Job { args, shared, model: &model, inputs }.run(budget, &mut report));
        match ended {
            Ok(Written { turn, lacked_planner }) => {
                if !lacked_planner {
                    self.kept.remember(name, serde_json::to_value(&report)?, &turn);
                }
                // A site that is cut short lists what it has. Any trouble is met again at the end.
                let _ = page::write_listing(&args.out, &turn);
            }
            Err(stop) => report.stop(&stop),
        }
        Built::new(name, serde_json::to_value(&report)?)
    }
}
