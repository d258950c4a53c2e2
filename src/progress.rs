//! Shows on stderr what is being worked on: a spinner on a terminal, one line a stage elsewhere.

use std::io::{Write, stderr};
use std::sync::LazyLock;
use std::time::Duration;

use indicatif::{MultiProgress, ProgressBar, ProgressFinish, ProgressStyle};

static SPINNERS: LazyLock<MultiProgress> = LazyLock::new(MultiProgress::new);

/// A stage that is shown until this is dropped.
#[must_use]
pub struct Stage {
    _spinner: Option<ProgressBar>,
}

pub fn stage(name: &str) -> Stage {
    if SPINNERS.is_hidden() {
        // A closed stderr is no reason to stop the work.
        let _ = writeln!(stderr(), "{name}...");
        return Stage { _spinner: None };
    }
    let style = ProgressStyle::with_template("{spinner} {msg} ({elapsed})")
        .expect("the template is well formed");
    let spinner = SPINNERS
        .add(ProgressBar::new_spinner())
        .with_style(style)
        .with_message(name.to_owned())
        .with_finish(ProgressFinish::AndClear);
    spinner.enable_steady_tick(Duration::from_millis(100));
    Stage {
        _spinner: Some(spinner),
    }
}
