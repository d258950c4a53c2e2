//! Hands a state to the planner, with native code that has the author's hints.

use super::{Running, State};
use crate::author::plan::{Planner, Position};
use crate::author::progress;
use crate::base::Result;
use crate::lean::resident::Executable;

impl Running {
    /// Starts the build that `planner` waits for. A model with hints needs another, which that makes itself.
    pub fn build_for_planner(&mut self) {
        if self.model.hints_definition().is_none() {
            self.build_native();
        }
    }

    /// Waits for the native build. Where there can be none, that is `Stop::Unchecked`.
    pub fn planner(&mut self) -> Result<Planner> {
        let lean = &self.lean.afresh();
        let building = || progress::stage("Compiling the model to native code");
        let executable = match self.engine.program.with_hints(lean, &self.model)? {
            Some(parts) => match Executable::cached(lean, &parts) {
                Some(executable) => executable,
                None => {
                    let _stage = building();
                    Executable::build(lean, &parts, |_| Ok(()))?
                }
            },
            None => {
                let _stage = (!self.is_native()).then(building);
                self.engine.executable()?
            }
        };
        Ok(Planner::new(&self.lean, executable, &self.model))
    }

    /// Whether nothing has been played since the first screen that the recordings show.
    pub fn is_level_start(&mut self, state: &State) -> bool {
        state.trail().is_none()
            && self.start(state.level(), None).is_ok_and(|start| start.first() == state.first())
    }

    pub fn position(&self, state: &State) -> Position {
        let earlier = state.trail().into_iter().flat_map(|trail| {
            std::iter::once(trail).chain(trail.milestones().map(|milestone| &milestone.trail))
        });
        let mut stretches = Vec::from_iter(earlier.map(|trail| &trail.recent[..]));
        stretches.reverse();
        Position {
            level: state.level(),
            first: state.first().clone(),
            played: stretches.concat(),
            wins: self.firsts.wins.get(&state.level()).cloned().unwrap_or_default(),
            offered: self.firsts.offered.clone(),
        }
    }
}
