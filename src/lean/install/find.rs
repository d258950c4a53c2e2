//! Finds the real toolchain behind a path, without ever letting elan download one.

use std::fs;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::process::Command;

use super::elan::{self, Elan, is_toolchain};
use super::folders::Folders;
use super::version::{self, OLDEST, Version};
use crate::base::Result;
use crate::base::Stop;
use crate::lean::process::{self, Task};
use crate::lean::{Budget, Cache};

pub struct Toolchain {
    pub prefix: PathBuf,
    pub version: Version,
    /// What `lean --version` prints, which names the commit too.
    pub banner: String,
}

impl Toolchain {
    pub fn find(explicit: Option<&Path>, budget: &Budget, cache: &Cache) -> Result<Self> {
        let named = match explicit {
            Some(path) => binary_at(path)
                .ok_or_else(|| no_lean(&format!("there is no Lean at {}", path.display())))?,
            None => (Folders::here().installed())
                .find_map(|folder| binary_at(&folder))
                .or_else(|| which::which("lean").ok())
                .ok_or_else(|| no_lean("Lean was not found"))?,
        };
        let real = fs_err::canonicalize(&named)?;
        if let Some(prefix) = real.ancestors().nth(2)
            && real.ends_with("bin/lean")
            && is_toolchain(prefix)
        {
            Self::at(prefix.to_owned(), budget, cache)
        } else if elan::is_proxy(&real) {
            Self::of_elan(budget, cache)
        } else {
            Self::at(prefix_behind(&named, budget)?, budget, cache)
        }
    }

    fn at(prefix: PathBuf, budget: &Budget, cache: &Cache) -> Result<Self> {
        let binary = prefix.join("bin/lean");
        let banner = cache.json(&[b"banner", fingerprint(&binary).as_bytes()], || {
            ask(&binary, "--version", budget)
        })?;
        Ok(Self { version: supported_version(&binary, &banner)?, prefix, banner })
    }

    /// The first of elan's choices that will do. Only a nightly or linked Lean itself knows its version.
    fn of_elan(budget: &Budget, cache: &Cache) -> Result<Self> {
        let elan = Elan::here().ok_or_else(|| no_lean("elan has no home folder"))?;
        let mut first_fault = None;
        for prefix in elan.choices() {
            match Self::at(prefix, budget, cache) {
                Err(fault @ Stop::Unchecked(_)) => first_fault = first_fault.or(Some(fault)),
                found => return found,
            }
        }
        Err(first_fault.unwrap_or_else(|| match elan.named {
            Some(name) => no_lean(&format!("ELAN_TOOLCHAIN names {name}, which is not installed")),
            None => no_lean("elan has no supported release of Lean installed"),
        }))
    }
}

fn no_lean(problem: &str) -> Stop {
    Stop::Unchecked(format!(
        "{problem}. gen-lean needs Lean {OLDEST} or newer: name one with --lean PATH or \
         GEN_LEAN_LEAN, or leave both unset and run `gen-lean setup` to install it."
    ))
}

/// Takes a binary, a toolchain's folder, its `bin` folder, or the name of a command.
fn binary_at(path: &Path) -> Option<PathBuf> {
    let candidates = [path.to_owned(), path.join("bin/lean"), path.join("lean")];
    let file = candidates.into_iter().find(|file| file.is_file());
    std::path::absolute(file.or_else(|| which::which(path).ok())?).ok()
}

/// Asks a wrapper other than elan's. Its version comes first, since an old Lean knows no `--print-prefix`.
fn prefix_behind(named: &Path, budget: &Budget) -> Result<PathBuf> {
    supported_version(named, &ask(named, "--version", budget)?)?;
    let prefix = PathBuf::from(ask(named, "--print-prefix", budget)?);
    if !is_toolchain(&prefix) {
        return Err(no_lean(&format!("{} has no Lean library", named.display())));
    }
    Ok(prefix)
}

fn ask(binary: &Path, flag: &str, budget: &Budget) -> Result<String> {
    let mut command = Command::new(binary);
    // A wrapper may call elan, which looks for `lean-toolchain` from the current folder upwards.
    command.arg(flag).current_dir("/");
    let mut answer = None;
    let ended = process::run(Task::new(command, "starting"), budget, &mut |line| {
        answer.get_or_insert_with(|| line.to_owned());
    })?;
    answer.filter(|_| ended.status.success()).ok_or_else(|| {
        let said = ended.stderr.lines().next().unwrap_or("no answer");
        no_lean(&format!("`{} {flag}` failed ({said})", binary.display()))
    })
}

fn supported_version(binary: &Path, banner: &str) -> Result<Version> {
    let binary = binary.display();
    match version::in_banner(banner) {
        Some(version) if version >= OLDEST => Ok(version),
        Some(version) => Err(no_lean(&format!("{binary} is Lean {version}, which is too old"))),
        None => Err(no_lean(&format!("{binary} is not Lean"))),
    }
}

/// Changes whenever the file is replaced, and costs one `stat`.
fn fingerprint(file: &Path) -> String {
    let facts = fs::metadata(file).map(|m| (m.len(), m.ino(), m.mtime(), m.mtime_nsec()));
    format!("{file:?} {:?}", facts.ok())
}
