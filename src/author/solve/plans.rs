//! The planner's wins, from which proofs start.

use std::time::Duration;

use super::Level;
use crate::author::plan::{self, Allowance, Plan, Planner};
use crate::author::running::{Outcome, Running};
use crate::base::{Result, Stop};

/// Help is mostly a better guide than the planner, which then only gives it a start.
const BESIDE_HELP: Duration = Duration::from_secs(1);
const FOR_A_SEAL: Allowance = Allowance::Work(Duration::from_secs(10));

pub struct Plans {
    pub running: Running,
    /// The inner `None` is for a model without native code.
    planner: Option<Option<Planner>>,
    pub warnings: Vec<String>,
}

/// What the planner may spend on a level before the first search for a proof, and after one that fails.
#[derive(Clone, Copy)]
pub struct Allowances {
    pub first: Option<Allowance>,
    pub second: Option<Allowance>,
}

impl Allowances {
    pub const NONE: Self = Self { first: None, second: None };

    /// Half of the time that is left stays for the proofs.
    pub fn within(time_left: Duration, levels: usize, is_aided: bool) -> Self {
        let share = time_left / u32::try_from(2 * levels.max(1)).unwrap_or(u32::MAX);
        let whole = plan::USUAL_TIME.min(share);
        match is_aided {
            true => Self {
                first: Some(Allowance::Time(BESIDE_HELP.min(whole))),
                second: Some(Allowance::Time(whole)),
            },
            false => Self { first: Some(Allowance::Time(whole)), second: None },
        }
    }

    /// The same inputs must get the same seal, so no clock has a say.
    pub fn for_a_seal(is_aided: bool) -> Self {
        Self { first: (!is_aided).then_some(FOR_A_SEAL), second: is_aided.then_some(FOR_A_SEAL) }
    }
}

impl Plans {
    pub fn new(running: Running) -> Self {
        Self { running, planner: None, warnings: Vec::new() }
    }

    /// Waits for the native build.
    pub fn prepare(&mut self) -> Result<()> {
        if self.planner.is_none() {
            self.planner = Some(match self.running.planner() {
                Err(Stop::Unchecked(cause)) => {
                    self.warnings.push(cause);
                    None
                }
                other => Some(other?),
            });
        }
        Ok(())
    }

    /// Whether the planner was wanted, and this machine could not build it.
    pub fn lacked_planner(&self) -> bool {
        matches!(self.planner, Some(None))
    }

    /// `None` without an allowance or native code, or if the model leaves the level out.
    pub(super) fn of(
        &mut self,
        level: &Level,
        allowance: Option<Allowance>,
    ) -> Result<Option<Plan>> {
        let Some(allowance) = allowance else { return Ok(None) };
        self.prepare()?;
        let start = self.running.start(level.number, None)?;
        let planner = self.planner.iter().flatten().find(|_| start.outcome() == Outcome::Ok);
        planner
            .map(|planner| planner.plan_once(&self.running.position(&start), allowance))
            .transpose()
    }
}
