//! Finds out whether `--out` can be written, without making it: a build that fails leaves nothing.

use std::path::{Component, Path, PathBuf};

use anyhow::Context;

use crate::base::{Result, bail, ensure};
use crate::lean::Scratch;

/// Requires that a folder called `name` could be made in `out`.
pub fn check(out: &Path, name: &str) -> Result<()> {
    let shown = out.display();
    ensure!(!out.is_file(), "--out {shown} is a file, not a folder");
    let (mut there, mut missing) = (PathBuf::new(), PathBuf::new());
    for part in out.components() {
        if missing.as_os_str().is_empty() && there.join(part).symlink_metadata().is_ok() {
            there.push(part);
        } else if part != Component::ParentDir || !missing.pop() {
            missing.push(part);
        }
    }
    let refusal = format!("cannot write to --out {shown}");
    if let (false, Ok(target)) = (there.exists(), there.read_link()) {
        let (link, target) = (there.display(), target.display());
        bail!("{refusal}: {link} is a link to {target}, which is not there; make that folder");
    }
    let there = Path::new(".").join(there);
    ensure!(there.is_dir(), "{refusal}: {} is not a folder", there.display());
    // Only the file system knows which names it takes.
    let trial = Scratch::inside(&there);
    let made = trial.and_then(|it| std::fs::create_dir_all(it.path().join(missing).join(name)));
    Ok(made.context(refusal)?)
}

#[cfg(test)]
mod tests {
    use std::os::unix::fs::symlink;

    use super::*;

    #[test]
    fn what_could_not_be_made_is_refused_and_nothing_is_left() {
        let root = tempfile::tempdir().unwrap();
        let at = |path: &str| root.path().join(path);
        fs_err::write(at("file"), "").unwrap();
        for (link, target) in [("broken", "gone"), ("loop", "loop"), ("here", ".")] {
            symlink(target, at(link)).unwrap();
        }
        let long = "n".repeat(300);
        for (out, name, reason) in [
            ("broken", "a", "broken is a link to gone, which is not there"),
            ("broken/", "a", "is a link to gone"),
            ("broken/below", "a", "is a link to gone"),
            ("new/../broken", "a", "is a link to gone"),
            ("loop", "a", "is a link to loop"),
            ("file", "a", "is a file"),
            ("file/below", "a", "file is not a folder"),
            ("/dev/null", "a", "is not a folder"),
            (&format!("new/{long}"), "a", "too long"),
            ("new", &long, "too long"),
        ] {
            let stop = check(&at(out), name).unwrap_err();
            assert!(stop.message().contains(reason), "{out}: {stop:?}");
        }
        for out in ["", "here", "here/new/below", "new/../other"] {
            check(&at(out), "a").unwrap();
        }
        assert_eq!(root.path().read_dir().unwrap().count(), 4);
    }
}
