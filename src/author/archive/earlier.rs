//! What would be lost with an earlier archive: a proof, or a file that somebody added or edited.

use std::collections::{BTreeMap, HashMap};
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::Context;
use serde::Deserialize;

use super::{ATTRIBUTES, Aim, PAGE, RECORD};
use crate::base::digest::sha256;
use crate::base::{Result, bail, ensure};
use crate::format::{self, Files, MAX_MB, SUMS, sums};
use crate::model;
use crate::verify::unpack::journey::{composed, is_download_mark};

#[derive(Deserialize)]
pub(super) struct Record {
    pub verdict: Aim,
    pub sha256: Option<String>,
    /// Earlier releases did not write it.
    #[serde(default)]
    unlisted: BTreeMap<String, String>,
}

/// For the record's `unlisted`, by which a rebuild knows whether these files were edited.
pub fn unlisted_digests(files: &Files) -> BTreeMap<&'static str, String> {
    let digest = |path| Some((path, sha256(files.get(path)?)));
    [SUMS, PAGE, ATTRIBUTES].into_iter().filter_map(digest).collect()
}

/// The build that would replace an archive.
pub(super) struct Rebuild<'a> {
    pub verdict: Aim,
    /// The new archive's files, or before the proof its `model/` and `runs/`.
    pub files: &'a Files,
    /// The folder of the model, unless it is built in.
    pub source: Option<&'a Path>,
}

pub(super) struct Earlier<'a> {
    rebuild: &'a Rebuild<'a>,
    place: PathBuf,
    /// The digests that were written, by composed name, which two files can share.
    written: HashMap<String, Vec<String>>,
}

impl<'a> Earlier<'a> {
    /// `place` is its folder or its zip.
    pub fn new(place: &Path, record: &Record, sums: &str, rebuild: &'a Rebuild) -> Result<Self> {
        ensure!(
            rebuild.verdict == Aim::Proved || record.verdict != Aim::Proved,
            "{} is a proved archive, which --no-check does not replace; choose another --out",
            place.display()
        );
        let unlisted = record.unlisted.iter().map(|(path, digest)| (&**digest, &**path));
        let mut written = HashMap::<_, Vec<_>>::new();
        for (digest, path) in sums.lines().filter_map(sums::entry).chain(unlisted) {
            written.entry(composed(path)).or_default().push(digest.to_ascii_lowercase());
        }
        Ok(Self { rebuild, place: place.to_owned(), written })
    }

    /// Fails unless the file at `path` is as it was written, or will be in the new archive.
    /// One that is no ordinary file has no `content`.
    pub fn require_no_loss(
        &self,
        path: &str,
        shown: &str,
        content: Option<impl Read>,
    ) -> Result<()> {
        let written = self.written.get(&composed(path));
        let has_no_digest = written.is_none() && [RECORD, SUMS, PAGE].contains(&path);
        if has_no_digest || written.is_none() && is_disposable(path) {
            return Ok(());
        }
        let coming = self.rebuild.files.get(path).map(|bytes| sha256(bytes));
        let safe = Vec::from_iter(written.into_iter().flatten().chain(&coming));
        if let Some(content) = content.filter(|_| !safe.is_empty()) {
            let mut bytes = Vec::new();
            let read = content.take(MAX_MB << 20).read_to_end(&mut bytes);
            read.with_context(|| {
                format!("cannot read {shown}; delete it, or choose another --out")
            })?;
            // Git and editors change line endings unasked, and so does reading a model.
            let is_safe = |bytes: &[u8]| safe.contains(&&sha256(bytes));
            let is_safe_text = |text: &str| {
                is_safe(text.replace("\r\n", "\n").as_bytes())
                    || is_safe(model::plain_text(text).as_bytes())
            };
            if is_safe(&bytes) || str::from_utf8(&bytes).is_ok_and(is_safe_text) {
                return Ok(());
            }
        }
        ensure!(
            written.is_some(),
            "{shown} is no part of the archive, and rebuilding would lose it; move it, or choose another --out"
        );
        bail!("{shown} was edited, and rebuilding would lose that; {}", self.advice(path))
    }

    fn advice(&self, edited: &str) -> String {
        let real = |path: &Path| path.canonicalize().ok();
        let both = self.rebuild.source.and_then(real).zip(real(&self.place));
        let holds_source = both.is_some_and(|(source, place)| source.starts_with(place));
        let keep = match self.rebuild.source.zip(edited.strip_prefix("model/")) {
            Some(_) if holds_source => "build again".to_owned(),
            Some((source, own)) => format!("copy it to {}", source.join(own).display()),
            None => "choose another --out".to_owned(),
        };
        match holds_source {
            true => keep,
            false => {
                format!("{keep} to keep the edit, or delete {} to drop it", self.place.display())
            }
        }
    }
}

/// What tools leave behind. Other hidden files, such as `.git`, are somebody's work.
fn is_disposable(path: &str) -> bool {
    let mut hidden = path.split('/').filter(|name| name.starts_with('.'));
    let is_work = hidden.any(|name| name == ".git" || !format::is_litter(name));
    path.starts_with("lean/.lake/")
        || is_download_mark(path)
        || path == "lean/lake-manifest.json"
        || !is_work && model::is_litter(Path::new(path))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The complaint about a file, where `old\n` was written and `new\n` is coming.
    fn complaint(path: &str, content: Option<&str>) -> Option<String> {
        let old = sha256(b"old\n");
        let sums = ["model/A.lean", "model/\u{e9}", "runs/win"].map(|it| format!("{old}  {it}\n"));
        let unlisted = BTreeMap::from([(PAGE.to_owned(), old)]);
        let record = Record { verdict: Aim::Proved, sha256: None, unlisted };
        let files = ["model/A.lean", "model/B.lean"].map(|path| (path.into(), b"new\n".into()));
        let rebuild =
            Rebuild { verdict: Aim::Proved, files: &files.into(), source: Some("mine".as_ref()) };
        let earlier = Earlier::new("out/a".as_ref(), &record, &sums.concat(), &rebuild).unwrap();
        let checked = earlier.require_no_loss(path, path, content.map(str::as_bytes));
        checked.err().map(|stop| stop.message().to_owned())
    }

    #[test]
    fn what_is_unchanged_or_carried_over_may_go() {
        for (path, content) in [
            ("model/A.lean", "old\n"),
            ("model/A.lean", "old\r\n"),
            ("model/e\u{301}", "old\n"),
            ("model/A.lean", "new\n"),
            ("model/B.lean", "\u{feff}new"),
            (RECORD, "any"),
            (SUMS, "any"),
        ] {
            assert_eq!(complaint(path, Some(content)), None);
        }
    }

    #[test]
    fn an_edit_is_named_with_the_way_to_keep_it() {
        for (path, content, advice) in [
            ("model/A.lean", Some("mine\n"), "copy it to mine/A.lean"),
            ("model/A.lean", None, "delete out/a"),
            ("model/e\u{301}", Some("mine\n"), "copy it to mine/e\u{301}"),
            ("runs/win", Some("new\n"), "choose another --out"),
            (PAGE, Some("mine\n"), "choose another --out"),
        ] {
            let said = complaint(path, content).unwrap();
            assert!(said.starts_with(&format!("{path} was edited")), "{said}");
            assert!(said.contains(advice), "{said}");
        }
    }

    #[test]
    fn litter_may_go_and_no_other_added_file() {
        for path in [
            "model/A.lean:Zone.Identifier",
            ".gitattributes:Zone.Identifier",
            "model/._A.lean",
            "._model",
            "__MACOSX/model/._A.lean",
            "runs/.DS_Store",
            "lean/.lake/packages/.git/HEAD",
        ] {
            assert_eq!(complaint(path, Some("mine\n")), None);
        }
        for path in ["model/B.lean", "notes.md", ".git/HEAD", ".git/._HEAD", "model/.env"] {
            assert!(complaint(path, Some("mine\n")).unwrap().contains("is no part of"), "{path}");
        }
    }
}
