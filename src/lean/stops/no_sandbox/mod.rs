//! What to say where bubblewrap is missing or cannot start.

mod advice;
mod obstacle;
#[cfg(test)]
mod tests;

use std::path::Path;

use crate::base::Stop;
use crate::lean::install::Os;
use advice::Machine;
use obstacle::Obstacle;

pub fn missing() -> Stop {
    missing_on(&here())
}

pub fn cannot_start(bwrap: &Path, stderr: &str) -> Stop {
    cannot_start_on(&here(), bwrap, stderr)
}

fn here() -> Machine<'static> {
    Machine { os: Os::HERE, root: Path::new("/"), as_root: rustix::process::geteuid().is_root() }
}

fn missing_on(machine: &Machine) -> Stop {
    match machine.os {
        Os::Linux => unavailable("bubblewrap is not installed", Some(machine.install())),
        Os::Mac => {
            let advice = "Run this on Linux, in a virtual machine or a container.";
            unavailable("bubblewrap does not run on macOS", Some(advice.to_owned()))
        }
    }
}

fn cannot_start_on(machine: &Machine, bwrap: &Path, stderr: &str) -> Stop {
    let said = stderr.lines().next().unwrap_or("it gave no reason");
    let advice = Obstacle::named_by(said).map(|obstacle| machine.mend(obstacle, bwrap));
    unavailable(&format!("bubblewrap cannot start ({said})"), advice)
}

fn unavailable(problem: &str, advice: Option<String>) -> Stop {
    let advice = advice.map(|advice| advice + "\n").unwrap_or_default();
    Stop::Unchecked(format!(
        "there is no sandbox: {problem}.\n{advice}\
         --no-sandbox checks without it, but runs the author's code with your rights."
    ))
}
