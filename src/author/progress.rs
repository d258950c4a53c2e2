//! Shows on stderr what is being worked on: a spinner on a terminal, one line a stage elsewhere.

use std::io::{Write, stderr};
use std::sync::{LazyLock, Mutex, PoisonError};
use std::time::{Duration, Instant};

use indicatif::{MultiProgress, ProgressBar, ProgressFinish, ProgressStyle};

static SPINNERS: LazyLock<MultiProgress> = LazyLock::new(MultiProgress::new);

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
        if let Some(bar) = &stage.spinner {
            let style =
                ProgressStyle::with_template("{msg} {bar:30} {pos}/{len} steps ({elapsed})");
            bar.set_style(style.expect("the template is well formed"));
            bar.set_length(total as u64);
        }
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

pub fn stage(name: &str) -> Stage {
    let said = Instant::now();
    if SPINNERS.is_hidden() {
        // A closed stderr is no reason to stop the work.
        let _ = writeln!(stderr(), "{name}...");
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
