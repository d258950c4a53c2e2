//! Times a command, with all the processes that it starts.

use std::io::{Seek, read_to_string};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use wait4::Wait4;

pub const MAX_REPEATS: usize = 5;
/// A command is not repeated once its runs have taken this long.
const ENOUGH: Duration = Duration::from_secs(20);

#[derive(Clone)]
pub struct Sample {
    pub wall: f64,
    /// User and system time, in seconds.
    pub cpu: f64,
    /// Of the largest process.
    pub peak_mb: f64,
    pub stdout: String,
}

/// Runs a command, which must succeed: a quick failure is no measurement.
pub fn once(command: &mut Command) -> Result<Sample> {
    let mut stdout = tempfile::tempfile()?;
    let mut stderr = tempfile::tempfile()?;
    command.stdin(Stdio::null());
    command.stdout(stdout.try_clone()?);
    command.stderr(stderr.try_clone()?);
    let started = Instant::now();
    let ended = command.spawn()?.wait4()?;
    let wall = started.elapsed().as_secs_f64();
    stdout.rewind()?;
    stderr.rewind()?;
    let (stdout, stderr) = (read_to_string(stdout)?, read_to_string(stderr)?);
    ensure!(ended.status.success(), "{command:?} failed:\n{stdout}{stderr}");
    Ok(Sample {
        wall,
        cpu: (ended.rusage.utime + ended.rusage.stime).as_secs_f64(),
        peak_mb: ended.rusage.maxrss as f64 / f64::from(1 << 20),
        stdout,
    })
}

/// The median of each figure over several runs. `prepare` is not timed.
pub fn median(mut prepare: impl FnMut() -> Result<Command>) -> Result<Sample> {
    let started = Instant::now();
    let mut samples = Vec::new();
    while samples.len() < MAX_REPEATS && started.elapsed() < ENOUGH {
        samples.push(once(&mut prepare()?)?);
    }
    Ok(medians(&samples))
}

/// Runs the commands in turn, several times over, so that a machine whose speed drifts treats them
/// alike.
pub fn in_turn(commands: &mut [Command], rounds: usize) -> Result<Vec<Sample>> {
    let mut samples = vec![Vec::new(); commands.len()];
    for _ in 0..rounds {
        for (command, own) in commands.iter_mut().zip(&mut samples) {
            own.push(once(command)?);
        }
    }
    Ok(samples.iter().map(|own| medians(own)).collect())
}

fn medians(samples: &[Sample]) -> Sample {
    let middle = |figure: fn(&Sample) -> f64| middle(samples.iter().map(figure).collect());
    Sample {
        wall: middle(|sample| sample.wall),
        cpu: middle(|sample| sample.cpu),
        peak_mb: middle(|sample| sample.peak_mb),
        stdout: samples[0].stdout.clone(),
    }
}

pub fn middle(mut figures: Vec<f64>) -> f64 {
    figures.sort_by(f64::total_cmp);
    f64::midpoint(figures[(figures.len() - 1) / 2], figures[figures.len() / 2])
}
