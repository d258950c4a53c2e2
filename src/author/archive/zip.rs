//! Packs an archive into a zip that depends on its files alone, and puts it beside the folder.

use std::collections::HashMap;
use std::io::{BufReader, Cursor, Read, Write};
use std::path::{Path, PathBuf};

use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, DateTime, System, ZipArchive, ZipWriter};

use super::place::Record;
use super::{Aim, RECORD};
use crate::author::save;
use crate::base::Stop;
use crate::base::{Result, bail, ensure};
use crate::format::Files;
use crate::model::Model;
use crate::verify::unpack::{Names, folded};

const MAX_RECORD_BYTES: u64 = 64 << 20;

/// Where a zip goes.
pub struct Zip {
    pub path: PathBuf,
    verdict: Aim,
}

impl Zip {
    /// Fails at once if the zip could not go there, rather than after the proof.
    pub fn new(
        out: &Path,
        folder: &Path,
        model: &Model,
        inputs: &Files,
        verdict: Aim,
    ) -> Result<Self> {
        let mut seen = HashMap::new();
        for path in model.files.keys() {
            if let Some(twin) = seen.insert(folded(path), path) {
                let (path, twin) = (model.shown(path), model.shown(twin));
                bail!("{twin} and {path} would unzip to one file on some systems; rename one");
            }
        }
        let (folder, mut names) =
            (folder.file_name().unwrap_or_default().display(), Names::default());
        for path in inputs.keys() {
            let refused =
                |cause: &str| Stop::Invalid(format!("`verify` would refuse the zip: {cause}"));
            let admitted =
                names.admit(&format!("{folder}/{path}")).map_err(|stop| refused(stop.message()))?;
            admitted.ok_or_else(|| refused(&format!("it takes {folder}/{path} for litter")))?;
        }
        let path = Self::path(out, &model.name);
        let zip = Self { path, verdict };
        zip.check_replaceable()?;
        Ok(zip)
    }

    pub fn path(out: &Path, game: &str) -> PathBuf {
        out.join(format!("{game}.zip"))
    }

    /// Whether this is a zip of ours, but not of the build with this seal and verdict.
    pub fn is_of_another_build(path: &Path, seal: &str, verdict: Aim) -> bool {
        let sha256 = Some(seal.to_owned());
        record(path).is_some_and(|record| record != Record { verdict, sha256 })
    }

    /// Writes `files` under the name of `folder`, and returns the size of the zip.
    pub fn write(&self, folder: &Path, files: &Files) -> Result<usize> {
        let name = folder.file_name().unwrap_or_default().to_string_lossy();
        let bytes = pack(&name, files)?;
        self.check_replaceable()?;
        save::whole(&self.path, &bytes)?;
        Ok(bytes.len())
    }

    fn check_replaceable(&self) -> Result<()> {
        if !self.path.exists() {
            return Ok(());
        }
        let shown = self.path.display();
        let Some(earlier) = record(&self.path) else {
            bail!(
                "{shown} is not a zip of gen-lean, so it stays; move it, or choose another --out"
            );
        };
        ensure!(
            self.verdict == Aim::Proved || earlier.verdict != Aim::Proved,
            "{shown} is a proved archive, which --no-check does not replace; choose another --out"
        );
        Ok(())
    }
}

fn record(path: &Path) -> Option<Record> {
    let mut zip = ZipArchive::new(BufReader::new(fs_err::File::open(path).ok()?)).ok()?;
    let first = zip.by_index_data(0).ok()?.name().ok()?.into_owned();
    let (folder, _) = first.split_once('/')?;
    let record = zip.by_name(&format!("{folder}/{RECORD}")).ok()?;
    let record = BufReader::new(record.take(MAX_RECORD_BYTES));
    serde_json::from_reader(record).ok()
}

/// Returns a zip that holds `files`, in their sorted order, inside `folder`.
fn pack(folder: &str, files: &Files) -> Result<Vec<u8>> {
    let options = SimpleFileOptions::default()
        .compression_method(CompressionMethod::Deflated)
        .last_modified_time(DateTime::DEFAULT)
        .system(System::Unix)
        .unix_permissions(0o644);
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (path, bytes) in files {
        zip.start_file(format!("{folder}/{path}"), options)?;
        zip.write_all(bytes)?;
    }
    Ok(zip.finish()?.into_inner())
}
