//! Tells that a built-in model's archive is there as it would be built now, without building it.
//!
//! The cache remembers that, and not the archive's own record, which anybody can write.

use std::path::Path;
use std::sync::{Mutex, PoisonError};

use serde_json::Value;
use walkdir::WalkDir;

use super::Turn;
use crate::base::digest::{of_parts, sha256};
use crate::lean::Cache;
use crate::model::{self, builtin};

pub struct Kept<'a> {
    /// Its keys have gen-lean's code and Lean's version.
    cache: &'a Cache,
    out: &'a Path,
    /// Those that change what is written.
    flags: String,
    /// The reports that were found or remembered, with their keys.
    reports: Mutex<Vec<(String, Value)>>,
}

impl<'a> Kept<'a> {
    pub fn new(cache: &'a Cache, out: &'a Path, flags: String) -> Self {
        Self { cache, out, flags, reports: Mutex::default() }
    }

    /// The report of the build that left the model's files in `out` just as they are.
    pub fn find(&self, name: &str) -> Option<Value> {
        let key = self.key(name)?;
        let report: Value = self.cache.value(&[b"kept", key.as_bytes()])?;
        self.reports.lock().unwrap_or_else(PoisonError::into_inner).push((key, report.clone()));
        Some(report)
    }

    /// Stores the earlier ones again, since a site can fill the cache, which drops its oldest entries.
    /// Where that fails, a model is only built once more.
    pub fn remember(&self, name: &str, report: Value, _: &Turn) {
        let mut reports = self.reports.lock().unwrap_or_else(PoisonError::into_inner);
        reports.extend(self.key(name).map(|key| (key, report)));
        for (key, report) in reports.iter() {
            let _ = self.cache.store_here(&[b"kept", key.as_bytes()], report, &[]);
        }
    }

    fn key(&self, name: &str) -> Option<String> {
        let mut parts = vec![name.to_owned(), self.flags.clone()];
        for (path, bytes) in builtin::files(name)? {
            parts.extend([path, sha256(bytes)]);
        }
        let is_of_model = |file: &str| {
            let beside = file.strip_suffix(".zip").or(file.strip_suffix(".html"));
            beside.or(model::name_in(file)) == Some(name)
        };
        let all = WalkDir::new(self.out).sort_by_file_name().min_depth(1).into_iter();
        for entry in all
            .filter_entry(|it| it.depth() > 1 || it.file_name().to_str().is_some_and(is_of_model))
        {
            let path = entry.ok()?.into_path();
            if path.is_file() {
                let place = path.strip_prefix(self.out).ok()?.display().to_string();
                parts.extend([place, sha256(&fs_err::read(&path).ok()?)]);
            }
        }
        Some(of_parts(parts.iter().map(String::as_bytes)))
    }
}
