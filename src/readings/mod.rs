//! What a model's own parser reads from each screen. The claims about such a model are about these.

mod file;
mod parser;
mod screens;
mod table;

use anyhow::Result;
pub use file::{is_readings_file, load, name_beside, path_beside};
pub use parser::{Parsing, sources_outside};
pub use screens::write_screens;
pub use table::Table;

use crate::recording::{self, Recording};

/// The readings of one run, in the order of its screens.
pub struct Readings {
    /// The file, as messages name it.
    name: String,
    all: Vec<Reading>,
}

struct Reading {
    /// The line of the readings, from 1.
    line: usize,
    /// As the parser wrote it, since its numbers may be of any size.
    json: String,
}

impl Readings {
    /// The file and line of the reading after `length` steps of an attempt.
    pub fn place(&self, recording: &Recording, attempt: usize, length: usize) -> String {
        let shown = |steps: &[recording::Step]| steps.iter().flat_map(|step| &step.screen).count();
        let earlier = recording.attempts[..attempt].iter();
        let first: usize = earlier.map(|attempt| 1 + shown(&attempt.steps)).sum();
        self.place_of(first + shown(&recording.attempts[attempt].steps[..length]))
    }

    fn place_of(&self, screen: usize) -> String {
        format!("{}:{}", self.name, self.all[screen].line)
    }

    /// The file that an archive keeps. It names the lines of the normalised recording.
    pub fn normalised(&self, recording: &Recording) -> Result<String> {
        let normalised = recording::read(&self.name, &recording.normalised()[..])?;
        Ok(file::write(self, &normalised))
    }
}
