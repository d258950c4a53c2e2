//! The arguments that `show` and `diff` share.

use std::num::NonZero;
use std::path::PathBuf;

use clap::Args;

use crate::base::Result;
use crate::lean::interrupt;
use crate::play::film;
use crate::play::footage::{Footage, Lines, Selection};
use crate::show::report::Report;

#[derive(Args)]
pub struct Looking {
    /// A recording of any game
    #[arg(value_hint = clap::ValueHint::FilePath)]
    recording: PathBuf,
    /// Only these lines of the file, as in 15,20-24
    #[arg(long, value_name = "LINES")]
    pub lines: Option<Lines>,
    /// Only this level, counted from 1
    #[arg(long, value_name = "N")]
    level: Option<NonZero<usize>>,
}

impl Looking {
    pub fn selection(&self) -> Selection {
        Selection { level: self.level.map(|level| level.get() - 1), lines: self.lines.clone() }
    }

    /// Keeps every grid of the `animated` lines.
    pub fn read(&self, animated: Lines, report: &mut Report) -> Result<Footage> {
        let path = self.recording.clone();
        let (_, mut footage) = interrupt::unless_raised(move || Ok(film(&path, animated)?))?;
        report.warnings.append(&mut footage.warnings);
        footage.require(&self.selection())?;
        Ok(footage)
    }
}
