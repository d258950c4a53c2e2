//! Shows on stderr what is being worked on: a spinner on a terminal, one line a stage elsewhere.

use std::io::{Write, stderr};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{LazyLock, Mutex, PoisonError};
use std::time::{Duration, Instant};

use indicatif::{MultiProgress, ProgressBar, ProgressFinish, ProgressStyle};

static SPINNERS: LazyLock<MultiProgress> = LazyLock::new(MultiProgress::new);
static IS_IN_BATCH: AtomicBool = AtomicBool::new(false);

/// A stage that is shown until this is dropped.
#[must_use]
pub struct Stage {
    spinner: Option<ProgressBar>,
    said: Instant,
}

impl Stage {
    /// Says how far the stage has come. Without a terminal, that is one line in ten seconds.
    pub fn update(&mut self, news: &str) {
        if let Some(spinner) = &self.spinner {
            spinner.set_message(news.to_owned());
        } else if self.said.elapsed() >= Duration::from_secs(10) {
            *self = stage(news);
        }
    }

    /// Turns the spinner into a bar.
    fn count(&self, total: usize, things: &str) {
        if let Some(bar) = &self.spinner {
            let template = format!("{{msg}} {{bar:30}} {{pos}}/{{len}} {things} ({{elapsed}})");
            let style = ProgressStyle::with_template(&template);
            bar.set_style(style.expect("the template is well formed"));
            bar.set_length(total as u64);
        }
    }
}

/// A stage with a known number of steps, which several threads can add to.
pub struct Bar {
    name: &'static str,
    total: usize,
    state: Mutex<(Stage, usize)>,
}

impl Bar {
    pub fn new(name: &'static str, total: usize) -> Self {
        let stage = stage(name);
        stage.count(total, "steps");
        Self { name, total, state: Mutex::new((stage, 0)) }
    }

    pub fn add(&self, steps: usize) {
        let (stage, done) = &mut *self.state.lock().unwrap_or_else(PoisonError::into_inner);
        *done += steps;
        match &stage.spinner {
            Some(bar) => bar.set_position(*done as u64),
            None => stage.update(&format!("{}: {done} of {} steps", self.name, self.total)),
        }
    }
}

/// Models that are built side by side. While it lasts their own stages are not shown, since nobody
/// could tell whose they are.
pub struct Batch(Bar);

impl Batch {
    pub fn new(name: &'static str, total: usize) -> Self {
        let stage = shown(name);
        stage.count(total, "models");
        IS_IN_BATCH.store(true, Ordering::Relaxed);
        Self(Bar { name, total, state: Mutex::new((stage, 0)) })
    }

    pub fn begin(&self, model: &str) -> Stage {
        shown(&format!("{} {model}", self.0.name))
    }

    /// Counts one more as done, and leaves a line about it.
    pub fn end(&self, news: &str) {
        let (stage, done) = &mut *self.0.state.lock().unwrap_or_else(PoisonError::into_inner);
        *done += 1;
        stage.spinner.iter().for_each(|bar| bar.inc(1));
        SPINNERS.suspend(|| say(&format!("[{done}/{}] {news}", self.0.total)));
    }
}

impl Drop for Batch {
    fn drop(&mut self) {
        IS_IN_BATCH.store(false, Ordering::Relaxed);
    }
}

pub fn stage(name: &str) -> Stage {
    match IS_IN_BATCH.load(Ordering::Relaxed) {
        true => Stage { spinner: None, said: Instant::now() },
        false => shown(name),
    }
}

fn say(line: &str) {
    // A closed stderr is no reason to stop the work.
    let _ = writeln!(stderr(), "{line}");
}

fn shown(name: &str) -> Stage {
    let said = Instant::now();
    if SPINNERS.is_hidden() {
        say(&format!("{name}..."));
        return Stage { spinner: None, said };
    }
    let style = ProgressStyle::with_template("{spinner} {msg} ({elapsed})")
        .expect("the template is well formed");
    let spinner = SPINNERS
        .add(ProgressBar::new_spinner())
        .with_style(style)
        .with_message(name.to_owned())
        .with_finish(ProgressFinish::AndClear);
    spinner.enable_steady_tick(Duration::from_millis(100));
    Stage { spinner: Some(spinner), said }
}
