//! One entry: a folder named for its key, with a record and the files that the record lists.
//!
//! Whoever uses an entry holds a shared lock on its folder, which keeps trimming away. Files are
//! renamed into place, the record last, so two runs may write one entry at the same time.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, Write};
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use tempfile::NamedTempFile;

use super::Root;
use crate::base::Result;
use crate::base::digest;

/// Holds a digest of the key and the rest of the file, then a `Record`.
const RECORD: &str = "record";

#[derive(Serialize, Deserialize)]
struct Record<T> {
    /// The digest of each file.
    files: BTreeMap<String, String>,
    value: T,
}

pub struct Entry {
    root: Arc<Root>,
    key: String,
    _lock: File,
}

impl Entry {
    pub(super) fn open(root: &Arc<Root>, key: String) -> io::Result<Self> {
        let path = root.path.join(&key);
        let folder = File::open(&path)?;
        folder.lock_shared()?;
        still_at(&folder, &path)?;
        // Trimming goes by this time.
        folder.set_modified(SystemTime::now())?;
        Ok(Self { root: Arc::clone(root), key, _lock: folder })
    }

    pub(super) fn create(root: &Arc<Root>, key: String) -> io::Result<Self> {
        fs_err::create_dir_all(root.path.join(&key))?;
        Self::open(root, key)
    }

    pub fn path(&self, file: &str) -> PathBuf {
        self.root.path.join(&self.key).join(file)
    }

    /// The value, if the record and every file are as they were written.
    pub(super) fn read<T: DeserializeOwned>(&self) -> Option<T> {
        let text = fs::read_to_string(self.path(RECORD)).ok()?;
        let (seal, json) = text.split_once('\n')?;
        if seal != self.seal(json) {
            return None;
        }
        let record: Record<T> = serde_json::from_str(json).ok()?;
        let intact = record.files.iter().all(|(name, expected)| {
            fs::read(self.path(name)).is_ok_and(|bytes| digest::sha256(&bytes) == *expected)
        });
        intact.then_some(record.value)
    }

    pub(super) fn write(&self, value: &impl Serialize, files: &[(String, Vec<u8>)]) -> Result<()> {
        let mut digests = BTreeMap::new();
        for (name, bytes) in files {
            self.replace(name, bytes)?;
            digests.insert(name.clone(), digest::sha256(bytes));
        }
        let json = serde_json::to_string(&Record { files: digests, value })?;
        self.replace(RECORD, format!("{}\n{json}", self.seal(&json)).as_bytes())
    }

    fn seal(&self, json: &str) -> String {
        digest::of_parts([self.key.as_bytes(), json.as_bytes()])
    }

    fn replace(&self, name: &str, bytes: &[u8]) -> Result<()> {
        let mut file = NamedTempFile::new_in(self.path(""))?;
        file.write_all(bytes)?;
        file.persist(self.path(name))?;
        Ok(())
    }
}

/// Fails if the folder was trimmed, and perhaps made anew, before our lock on it took hold.
pub fn still_at(locked: &File, path: &Path) -> io::Result<()> {
    if fs::metadata(path)?.ino() != locked.metadata()?.ino() {
        return Err(io::ErrorKind::NotFound.into());
    }
    Ok(())
}
