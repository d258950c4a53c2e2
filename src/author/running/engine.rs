//! Keeps one Lean process ready: native code once that is built, and the interpreter until then.

use std::thread::{self, JoinHandle};
use std::time::Duration;

use serde::Deserialize;

use super::program::Program;
use crate::author::plan::ROLE;
use crate::author::prove::explain;
use crate::author::replay::Crash;
use crate::base::{Result, Stop, unchecked};
use crate::lean::resident::{Executable, Resident, Silence};
use crate::lean::{Lean, interrupt};
use crate::model::Model;

/// Native code computes all the model's constants as it starts, even those that play never needs.
const NATIVE_START: Duration = Duration::from_secs(30);

pub struct Engine {
    lean: Lean,
    pub program: Program,
    native: Native,
    process: Option<Resident>,
    /// Counts the processes, from 1.
    pub generation: usize,
    pub rules: Vec<String>,
    pub warnings: Vec<String>,
}

enum Native {
    NotBuilt,
    /// With the Lean whose budget can cancel it.
    Building(Lean, JoinHandle<Result<Executable>>),
    Ready(Executable),
    /// With the cause.
    Failed(String),
}

#[derive(Deserialize)]
struct Greeting {
    rules: Vec<String>,
}

impl Engine {
    /// `generation` is that of the engine which this one replaces.
    pub fn new(lean: &Lean, program: Program, generation: usize) -> Self {
        let native =
            Executable::cached(lean, &program.native).map_or(Native::NotBuilt, Native::Ready);
        let (rules, warnings) = Default::default();
        Self { lean: lean.clone(), program, native, process: None, generation, rules, warnings }
    }

    pub fn is_native(&self) -> bool {
        matches!(self.native, Native::Ready(_))
    }

    /// Starts the native build in the background, if it is needed.
    pub fn build(&mut self) {
        if let Native::NotBuilt = self.native {
            let (lean, parts) = (self.lean.afresh(), self.program.native.clone());
            let trial = |mut process: Resident| greeted_natively(&mut process).map(drop);
            let own = lean.clone();
            let thread = thread::spawn(move || Executable::build(&own, &parts, trial));
            self.native = Native::Building(lean, thread);
        }
    }

    /// Waits for the native build, and has it take over.
    pub fn finish_build(&mut self) {
        self.native = match std::mem::replace(&mut self.native, Native::NotBuilt) {
            Native::Building(_, thread) => {
                match thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)) {
                    Ok(executable) => {
                        self.process = None;
                        Native::Ready(executable)
                    }
                    Err(stop) => self.without_native(&stop),
                }
            }
            other => other,
        };
    }

    /// Waits for the native code.
    pub fn executable(&mut self) -> Result<Executable> {
        self.build();
        self.finish_build();
        interrupt::check()?;
        match &self.native {
            Native::Ready(executable) => Ok(executable.clone()),
            Native::Failed(cause) => unchecked!("the planner needs native code, and {cause}"),
            _ => unchecked!("the planner needs native code, and there is none"),
        }
    }

    /// Makes sure of a process. Call it before a request, and never within one.
    pub fn prepare(&mut self, model: &Model) -> Result<()> {
        if matches!(&self.native, Native::Building(_, thread) if thread.is_finished()) {
            self.finish_build();
        }
        if self.process.is_none() {
            let (process, rules) = self.start(model)?;
            (self.process, self.rules) = (Some(process), rules);
            self.generation += 1;
        }
        Ok(())
    }

    /// Lends the prepared process to `work`, and ends it if that fails.
    pub fn talk<T>(&mut self, work: impl FnOnce(&mut Resident) -> Result<T>) -> Result<T> {
        let Some(mut process) = self.process.take() else { unchecked!("Lean is not running") };
        let done = work(&mut process)?;
        self.process = Some(process);
        Ok(done)
    }

    fn start(&mut self, model: &Model) -> Result<(Resident, Vec<String>)> {
        if let Native::Ready(executable) = &self.native {
            let started =
                (executable.start(&self.lean, (ROLE, "serve"))).and_then(|mut process| {
                    greeted_natively(&mut process).map(|rules| (process, rules))
                });
            match started {
                Err(stop @ (Stop::Unchecked(_) | Stop::Invalid(_))) => {
                    self.native = self.without_native(&stop);
                }
                other => return other,
            }
        }
        let (mut process, limits) =
            (self.program.interpret(&self.lean)?, self.lean.budget().limits);
        match greeted(&mut process, limits.timeout) {
            Ok(rules) => Ok((process, rules)),
            Err((Silence::Crashed(said), printed)) => Err(explain::crash(
                model,
                if printed.is_empty() { Crash::Running(said) } else { Crash::Starting(printed) },
            )),
            Err((Silence::Interrupted, _)) => Err(Stop::Interrupted),
            Err((Silence::Late, _)) => unchecked!("the model did not start within --timeout"),
            Err((Silence::OutOfMemory, _)) => unchecked!("the model did not start within --memory"),
            Err((Silence::OutOfStack, _)) => unchecked!("the model ran out of stack as it started"),
        }
    }

    fn without_native(&mut self, cause: &Stop) -> Native {
        let cause = cause.message();
        self.warnings.push(format!("the model runs in the interpreter, which is slower: {cause}"));
        Native::Failed(cause.to_owned())
    }
}

impl Drop for Engine {
    fn drop(&mut self) {
        if let Native::Building(lean, _) = &self.native {
            lean.budget().cancel();
            self.finish_build();
        }
    }
}

/// The rules' names, or else why they did not come, and what Lean printed instead.
fn greeted(process: &mut Resident, deadline: Duration) -> Result<Vec<String>, (Silence, String)> {
    let mut printed = String::new();
    loop {
        match process.line(deadline).map(|line| (serde_json::from_str(&line), line)) {
            Ok((Ok(Greeting { rules }), _)) => return Ok(rules),
            Ok((Err(_), line)) => printed.extend([&line, "\n"]),
            Err(silence) => return Err((silence, printed.trim_end().to_owned())),
        }
    }
}

fn greeted_natively(process: &mut Resident) -> Result<Vec<String>> {
    greeted(process, NATIVE_START).map_err(|(silence, _)| match silence {
        Silence::Interrupted => Stop::Interrupted,
        Silence::Crashed(said) => Stop::Unchecked(format!("its native code did not start: {said}")),
        Silence::Late | Silence::OutOfMemory | Silence::OutOfStack => Stop::Unchecked(
            "its native code did not start: some constant takes too much time or memory".to_owned(),
        ),
    })
}
