//! Packs an archive into a zip that depends on its files alone, and looks into an earlier one.

use std::collections::HashMap;
use std::io::{BufReader, Cursor, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::Context;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, DateTime, System, ZipArchive, ZipWriter};

use super::earlier::{Earlier, Rebuild, Record};
use super::{Aim, RECORD};
use crate::base::{Result, Stop, bail};
use crate::format::{Files, SUMS};
use crate::model::Model;
use crate::verify::unpack::{Names, folded};

const MAX_RECORD_BYTES: u64 = 64 << 20;

/// Where a zip goes.
pub struct Zip {
    pub path: PathBuf,
    /// The name of the folder inside it.
    folder: String,
}

/// A zip that gen-lean wrote.
struct Opened {
    zip: ZipArchive<BufReader<fs_err::File>>,
    /// It ends in `/`.
    folder: String,
    record: Record,
    sums: String,
}

impl Zip {
    /// Fails at once if `verify` would refuse the zip, rather than after the proof.
    pub fn new(out: &Path, folder: &Path, model: &Model, inputs: &Files) -> Result<Self> {
        let mut seen = HashMap::new();
        for path in model.files.keys() {
            if let Some(twin) = seen.insert(folded(path), path) {
                let (path, twin) = (model.shown(path), model.shown(twin));
                bail!("{twin} and {path} would unzip to one file on some systems; rename one");
            }
        }
        let (folder, mut names) =
            (folder.file_name().unwrap_or_default().display().to_string(), Names::default());
        for path in inputs.keys() {
            let refused =
                |cause: &str| Stop::Invalid(format!("`verify` would refuse the zip: {cause}"));
            let admitted =
                names.admit(&format!("{folder}/{path}")).map_err(|stop| refused(stop.message()))?;
            admitted.ok_or_else(|| refused(&format!("it takes {folder}/{path} for litter")))?;
        }
        Ok(Self { path: Self::path(out, &model.name), folder })
    }

    pub fn path(out: &Path, game: &str) -> PathBuf {
        out.join(format!("{game}.zip"))
    }

    /// Whether this is a zip of ours, but not of the build with this seal and verdict.
    pub fn is_of_another_build(path: &Path, seal: &str, verdict: Aim) -> bool {
        Opened::at(path).is_some_and(|Opened { record, .. }| {
            record.verdict != verdict || record.sha256.as_deref() != Some(seal)
        })
    }

    /// Returns a zip that holds `files`, in their sorted order.
    pub(super) fn pack(&self, files: &Files) -> Result<Vec<u8>> {
        let options = SimpleFileOptions::default()
            .compression_method(CompressionMethod::Deflated)
            .last_modified_time(DateTime::DEFAULT)
            .system(System::Unix)
            .unix_permissions(0o644);
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        for (path, bytes) in files {
            zip.start_file(format!("{}/{path}", self.folder), options)?;
            zip.write_all(bytes)?;
        }
        Ok(zip.finish()?.into_inner())
    }

    pub(super) fn check_replaceable(&self, rebuild: &Rebuild) -> Result<()> {
        if self.path.symlink_metadata().is_err() {
            return Ok(());
        }
        let shown = self.path.display();
        let Some(Opened { mut zip, folder, record, sums }) = Opened::at(&self.path) else {
            bail!(
                "{shown} is not a zip of gen-lean, so it stays; move it, or choose another --out"
            );
        };
        let earlier = Earlier::new(&self.path, &record, &sums, rebuild)?;
        for index in 0..zip.len() {
            let entry = zip.by_index(index).with_context(|| format!("{shown} is damaged"))?;
            let name = entry.name()?.into_owned();
            if !entry.is_dir() {
                let path = name.strip_prefix(&folder).unwrap_or(&name);
                earlier.require_no_loss(path, &format!("{name} in {shown}"), Some(entry))?;
            }
        }
        Ok(())
    }
}

impl Opened {
    fn at(path: &Path) -> Option<Self> {
        let file = path.is_file().then(|| fs_err::File::open(path).ok())??;
        let mut zip = ZipArchive::new(BufReader::new(file)).ok()?;
        let first = zip.by_index_data(0).ok()?.name().ok()?.into_owned();
        let folder = format!("{}/", first.split_once('/')?.0);
        let mut text = |name: &str| {
            let entry = zip.by_name(&format!("{folder}{name}")).ok()?;
            std::io::read_to_string(entry.take(MAX_RECORD_BYTES)).ok()
        };
        let (record, sums) = (serde_json::from_str(&text(RECORD)?).ok()?, text(SUMS)?);
        Some(Self { zip, folder, record, sums })
    }
}
