//! An archive of the corridor in the hands of a dishonest author, who makes every hash fit.

use std::collections::BTreeMap;
use std::fs;
use std::sync::LazyLock;

use serde_json::Value;

use crate::support::{ARCHIVE, Desk, Ran, files, sha256};

pub const SEALED: &str = "formal/Game.lean";
const CHECKS: &str = "/-! # The checks";

static HONEST: LazyLock<Forgery> = LazyLock::new(|| Forgery::built_at(&Desk::corridor()));

/// The text of each file, by its path.
#[derive(Clone)]
pub struct Forgery(BTreeMap<String, String>);

impl Forgery {
    pub fn honest() -> Self {
        HONEST.clone()
    }

    /// What `build` seals for the desk's corridor. The kernel is left to `verify`.
    pub fn built_at(desk: &Desk) -> Self {
        desk.run("corridor --no-check").exits(0);
        Self::read(desk)
    }

    /// The archive that has been built on the desk.
    pub fn read(desk: &Desk) -> Self {
        let read = |path: String| (path.clone(), desk.read(&format!("{ARCHIVE}/{path}")));
        Self(files(&desk.path(ARCHIVE)).into_iter().map(read).collect())
    }

    pub fn text(&self, path: &str) -> &str {
        &self.0[path]
    }

    pub fn put(mut self, path: &str, text: &str) -> Self {
        self.0.insert(path.to_owned(), text.to_owned());
        self
    }

    /// Replaces the last `old` in a file.
    #[track_caller]
    pub fn edit(mut self, path: &str, old: &str, new: &str) -> Self {
        let text = self.0.get_mut(path).unwrap();
        let at = text.rfind(old).unwrap_or_else(|| panic!("no `{old}`"));
        text.replace_range(at..at + old.len(), new);
        self
    }

    #[track_caller]
    pub fn sealed(self, old: &str, new: &str) -> Self {
        self.edit(SEALED, old, new)
    }

    /// Makes one change in a file of the model and in its sealed copy.
    #[track_caller]
    pub fn model(self, path: &str, old: &str, new: &str) -> Self {
        self.edit(&format!("model/{path}"), old, new).sealed(old, new)
    }

    /// Adds a file to the model, and seals it just before the file `next`.
    pub fn file_before(self, next: &str, path: &str, text: &str) -> Self {
        let next = format!("section -- {next}\n");
        self.put(&format!("model/{path}"), &format!("{text}\n"))
            .sealed(&next, &format!("section -- {path}\n\n{text}\n\nend\n\n{next}"))
    }

    /// Rewrites all that follows the model.
    pub fn checks(self, rewrite: impl Fn(&str) -> String) -> Self {
        let sealed = self.text(SEALED);
        let (before, checks) = sealed.split_at(sealed.find(CHECKS).unwrap());
        let text = format!("{before}{}\n", rewrite(checks));
        self.put(SEALED, &text)
    }

    pub fn then(self, more: &str) -> Self {
        self.checks(|checks| format!("{checks}\n{more}"))
    }

    /// Has the archive in `got/`, with its header, its Lake project and `SHA256SUMS` made to fit.
    pub fn desk(mut self) -> Desk {
        let line = |path: &str, text: &str| format!("{}  {path}\n", sha256(text.as_bytes()));
        let inputs = (self.0.iter())
            .filter(|(path, _)| path.starts_with("model/") || path.starts_with("runs/"))
            .map(|(path, text)| format!("-- {}", line(&format!("{path:?}"), text)));
        let mut inputs = String::from_iter(inputs);
        let sealed = self.0[SEALED].split_inclusive('\n').map(|line| {
            match line.starts_with("-- ") && line.get(67..70) == Some("  \"") {
                true => std::mem::take(&mut inputs),
                false => line.to_owned(),
            }
        });
        let sealed = String::from_iter(sealed);
        self = self.put(SEALED, &sealed).put("lean/Game.lean", &sealed);
        let desk = Desk::empty();
        for (path, text) in &self.0 {
            desk.write(&format!("got/{path}"), text);
        }
        refit_sums(&desk);
        desk
    }

    pub fn verify(self) -> Ran {
        let desk = self.desk();
        let seal = sha256(desk.read(&format!("got/{SEALED}")).as_bytes());
        desk.run(&format!("verify got --sha256 {seal} --json"))
    }

    #[track_caller]
    pub fn assert_rejected(self, reason: &str) {
        let report = self.verify().exits(1).json();
        let message = report["message"].as_str().unwrap();
        assert!(message.contains(reason), "no `{reason}` in:\n{message}");
        assert_eq!(report.get("theorems"), None);
    }

    #[track_caller]
    pub fn assert_proved(self) -> Value {
        let report = self.verify().exits(0).json();
        assert_eq!(report["verdict"], "proved");
        assert_eq!(report["sandboxed"], true);
        report
    }
}

/// Makes `got/SHA256SUMS` list the files of `got/` as they are now.
pub fn refit_sums(desk: &Desk) {
    let folder = desk.path("got");
    let paths = files(&folder).into_iter().filter(|path| path.contains('/'));
    let lines = paths.map(|path| {
        let digest = sha256(&fs::read(folder.join(&path)).unwrap());
        format!("{digest}  {path}\n")
    });
    desk.write("got/SHA256SUMS", String::from_iter(lines));
}
