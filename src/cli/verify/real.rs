//! `gen-lean verify --games`: holds an archive that has passed to the real game.

use std::collections::BTreeSet;

use crate::author::held_out::HeldOut;
use crate::author::real::{chance, fresh, rerun};
use crate::author::runs::Runs;
use crate::base::{Result, reject};
use crate::format::v1::Sealed;
use crate::game::Game;
use crate::lean::Lean;
use crate::model::Model;
use crate::show::report::{Real, Report};
use crate::verify::{self, Counts, Proved};

pub struct Passed<'a> {
    pub lean: &'a Lean,
    pub sealed: &'a Sealed,
    pub passed: &'a Proved,
    pub model: &'a Model,
}

impl Passed<'_> {
    /// Requires that the game repeats the archive's runs. Returns what the verdict is to say of that.
    pub fn repeat_runs(&self, game: &mut Game, report: &mut Report) -> Result<String> {
        let (plan, mut real) = (&self.sealed.plan, Real::of(game));
        real.steps = plan.steps() - plan.stray_steps();
        real.uncovered = self.passed.play().counts.uncovered.saturating_sub(plan.stray_steps());
        report.real = Some(real.clone());
        let reruns = rerun::all(game, plan, self.model.manifest.carries_state)?;
        verify::real::judge(plan, &real.game_id, game.levels, &reruns)?;
        let steps = real.steps;
        report.real = Some(Real { replayed: Some(steps), ..real });
        let mut finding = match plan.stray_steps() {
            0 => format!("the real game repeats all {steps} recorded steps"),
            _ => format!("the real game repeats the {steps} steps that are in attempts"),
        };
        if plan.levels != game.levels {
            finding += &format!(", but has {} levels, and not {}", game.levels, plan.levels);
        }
        Ok(finding)
    }

    /// Requires that the claims hold of fresh play too. Returns what the verdict is to say of that.
    pub fn probe(
        &self,
        game: &mut Game,
        steps: usize,
        seed: Option<u64>,
        report: &mut Report,
    ) -> Result<String> {
        let Self { lean, sealed, passed, model } = *self;
        if seed.is_some() {
            let warning =
                "an author who knows the seed can fit the model to its play; leave out --seed";
            report.warnings.push(format!("{warning} to test a stranger's"));
        }
        let seed = seed.map_or_else(chance::seed, Ok)?;
        let replayed = report.real.take().and_then(|real| real.replayed);
        let mut real = Real { steps, seed: Some(seed), replayed, ..Real::of(game) };
        report.real = Some(real.clone());
        let own = passed.play();
        let play = fresh::play(game, &sealed.plan, &own.won, steps, seed)?;
        let tried = BTreeSet::from_iter(play.attempts.iter().map(|attempt| attempt.level));
        real.levels = (tried.len(), game.levels);
        let runs = &Runs::with_fresh(sealed, play, lean.budget())?;
        let held_out = HeldOut { lean, sealed, passed, model, runs };

        let seen = held_out.replay()?;
        let mut count = |counts: &Counts, report: &mut Report| {
            real.uncovered = counts.uncovered.saturating_sub(own.counts.uncovered).min(steps);
            real.ignored = counts.ignored.saturating_sub(own.counts.ignored);
            report.real = Some(real.clone());
            match real.uncovered < steps {
                true => Ok(format!("the model covers {}", real.coverage("fresh steps"))),
                false => reject!(
                    "the archive's own claims hold, but its model covers none of {steps} fresh \
                     steps: it says nothing beyond its recordings"
                ),
            }
        };
        let covered: Result<String> = count(&seen.counts, report);
        report.show_failures(&seen.failures, lean.cache())?;
        if !seen.failures.is_empty() {
            reject!("the archive's own claims hold, but its model disagrees with the real game");
        }
        covered?;
        // That count came from a run of the author's code, and this one is the kernel's.
        count(&held_out.prove(&seen)?.play().counts, report)
    }
}
