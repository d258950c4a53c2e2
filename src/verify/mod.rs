//! Checks an archive that a stranger made. `docs/trust.md` says what a pass guarantees.
//!
//! In order: `download` finds the files, `hashes` and `header` show that they are the sealed ones,
//! `rebuilt` makes the reference again and finds the model's text, and `kernel` has it audited.
//! Only that last stage runs any of the author's code.

mod download;
mod hashes;
mod header;
pub mod kernel;
mod project;
mod rebuilt;
mod sections;
mod unzip;

use anyhow::{Error, Result};

use crate::archive::{SEALED, SUMS};
use crate::digest::sha256;
use crate::stop::Stop;
pub use download::{Archive, Download};
pub use hashes::pasted;
pub use rebuilt::Rebuilt;

/// A download with its sealed file, as read once for all the checks.
pub struct Received {
    pub download: Download,
    pub sha256: String,
    sealed: Vec<u8>,
}

/// What the hashes have shown.
pub struct Hashed {
    /// Whether the sealed file has our header.
    pub ours: bool,
    /// What the files were compared with.
    pub against: Vec<&'static str>,
}

impl Received {
    pub fn new(download: Download) -> Result<Self> {
        let sealed = match &download {
            Download::Archive(archive) => archive.read(SEALED)?,
            Download::Bare(path) => download::read_whole(path)?,
        };
        Ok(Self {
            download,
            sha256: sha256(&sealed),
            sealed,
        })
    }

    /// `expected` is the seal, as the reader got it from somewhere else.
    pub fn check_hashes(&self, expected: Option<&str>) -> Result<Hashed> {
        let mut against = Vec::new();
        if let Some(expected) = expected {
            hashes::compare(&self.name(), &self.sealed, expected, "--sha256")?;
            against.push("--sha256");
        }
        let ours = header::is_ours(&self.sealed)?;
        match &self.download {
            Download::Archive(archive) if ours => {
                let sums = hashes::check_listed(archive)?;
                hashes::check_unlisted(archive, &sums)?;
                header::check_inputs(archive, header::split(self.text()?).0)?;
                project::check(archive, &self.sealed)?;
                against.extend([SUMS, "the header of the sealed file"]);
            }
            Download::Archive(archive) if archive.files.contains(SUMS) => {
                let sums = hashes::check_listed(archive)?;
                against.extend(sums.contains_key(SEALED).then_some(SUMS));
            }
            _ => {}
        }
        Ok(Hashed { ours, against })
    }

    pub fn text(&self) -> Result<&str> {
        let not_text = |_| rejected(format!("{} is not UTF-8 text", self.name()));
        str::from_utf8(&self.sealed).map_err(not_text)
    }

    /// How messages name the sealed file.
    pub fn name(&self) -> String {
        match &self.download {
            Download::Archive(_) => SEALED.to_owned(),
            Download::Bare(path) => path.display().to_string(),
        }
    }

    /// The Lean version that the archive names. It is compared, and never installed.
    pub fn lean_version(&self) -> Option<String> {
        match &self.download {
            Download::Archive(archive) => project::lean_version(archive, "formal/lean-toolchain"),
            Download::Bare(_) => None,
        }
    }
}

fn rejected(message: String) -> Error {
    Stop::Rejected(message).into()
}
