//! Installs Lean with a package manager that the user already has.

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::Command;
use std::sync::Arc;
use std::time::Duration;
use std::{env, fmt, fs};

use anyhow::Context;

use super::elan::Elan;
use super::elan_toolchain;
use super::folders::Folders;
use super::version::{OLDEST, PATCHED};
use crate::base::Result;
use crate::base::{Stop, bail};
use crate::lean::process::{self, Task};
use crate::lean::{Budget, Lean, Limits, interrupt};

/// A command that downloads Lean.
pub struct Installer {
    program: PathBuf,
    args: Vec<OsString>,
    /// Where the toolchain will be.
    prefix: PathBuf,
    /// Whether `prefix` is ours, to clear of what a failed attempt left there.
    own_prefix: bool,
}

/// The installers on this machine, best first. With none, the error lists the steps to take.
pub fn installers() -> Result<Vec<Installer>> {
    let prefix = link()?.with_file_name(format!("conda-lean-{}", series()));
    // In a shell these are often functions, and only the variables say where the programs are.
    let named = ["MAMBA_EXE", "CONDA_EXE"].into_iter().filter_map(env::var_os);
    let commands = ["micromamba", "mamba", "conda"].map(OsString::from);
    let conda = commands.into_iter().chain(named).find_map(|name| which::which(name).ok());
    let found: Vec<Installer> = Installer::elan()
        .into_iter()
        .chain(conda.map(|program| Installer::conda(program, prefix)))
        .collect();
    if found.is_empty() {
        return Err(by_hand("found none of elan, micromamba, mamba and conda"));
    }
    Ok(found)
}

/// Tries each installer until one gives a Lean that works, and makes that the one that is found.
/// `announce` is told of each, and what it returns is kept while that one runs.
pub fn install<T>(
    installers: &[Installer],
    timeout: Duration,
    announce: fn(&str) -> T,
) -> Result<Lean> {
    let link = link()?;
    let folder = link.parent().context("the data folder has no name")?;
    fs_err::create_dir_all(folder)?;
    let lock = fs::File::open(folder)?;
    lock.try_lock()
        .map_err(|_| Stop::Unchecked("another `gen-lean setup` is running".to_owned()))?;

    let mut failures = Vec::new();
    for installer in installers {
        let name = installer.program.file_name().unwrap_or_default().display();
        let _stage = announce(&format!("Installing Lean {} with {name}", series()));
        match installer.run(timeout) {
            Ok(lean) => {
                let _ = fs::remove_file(&link);
                fs_err::os::unix::fs::symlink(&installer.prefix, &link)?;
                return Ok(lean);
            }
            Err(error) => {
                installer.clear();
                interrupt::check()?;
                failures.push(format!("`{installer}` failed: {}", error.message()));
            }
        }
    }
    Err(by_hand(&failures.join("\n")))
}

fn link() -> Result<PathBuf> {
    Ok(Folders::here()
        .lean()
        .context("there is no home folder to install Lean in: set XDG_DATA_HOME")?)
}

/// The tested version without its patch number, for which conda takes the last patch that it has.
fn series() -> String {
    format!("{}.{}", OLDEST.major, OLDEST.minor)
}

fn by_hand(problem: &str) -> Stop {
    let unpack = match Installer::elan() {
        Some(_) => "You can also unpack",
        None => {
            "To install it with elan, Lean's own installer:\n\n  \
             curl -sSf https://elan.lean-lang.org/elan-init.sh | sh -s -- -y --default-toolchain none\n  \
             gen-lean setup --yes\n\n\
             Or unpack"
        }
    };
    Stop::Unchecked(format!(
        "Lean was not installed: {problem}\n\n\
         {unpack} a release from https://github.com/leanprover/lean4/releases/tag/v{PATCHED} \
         and set GEN_LEAN_LEAN to its folder."
    ))
}

impl Installer {
    fn elan() -> Option<Self> {
        let elan = Elan::here()?;
        let program = which::which("elan").or_else(|_| which::which(elan.home.join("bin/elan")));
        let toolchain = elan_toolchain();
        Some(Self {
            program: program.ok()?,
            args: ["toolchain", "install", &toolchain].map(OsString::from).into(),
            prefix: elan.folder(&toolchain),
            own_prefix: false,
        })
    }

    fn conda(program: PathBuf, prefix: PathBuf) -> Self {
        let words =
            ["create", "--yes", "--quiet", "--override-channels", "--channel", "conda-forge"];
        let mut args: Vec<OsString> = words.map(OsString::from).into();
        args.extend(["--prefix".into(), prefix.clone().into()]);
        args.push(format!("lean4={}", series()).into());
        Self { program, args, prefix, own_prefix: true }
    }

    fn run(&self, timeout: Duration) -> Result<Lean> {
        let limits = Limits { timeout, memory_mb: u64::MAX, ..Limits::default() };
        self.clear();
        let mut command = Command::new(&self.program);
        command.args(&self.args).current_dir("/");
        let budget = Arc::new(Budget::new(limits));
        let ended = process::run(Task::new(command, "being installed"), &budget, &mut |_| {})?;
        // elan may fail only because the toolchain is there already.
        let found = Lean::find(Some(&self.prefix), budget);
        if !ended.status.success() && (self.own_prefix || found.is_err()) {
            bail!("{}\n{}", ended.status, ended.stderr.trim_end());
        }
        found
    }

    fn clear(&self) {
        if self.own_prefix {
            let _ = fs::remove_dir_all(&self.prefix);
        }
    }
}

impl fmt::Display for Installer {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}", self.program.display())?;
        let mut args = self.args.iter();
        args.try_for_each(|arg| write!(formatter, " {}", arg.display()))
    }
}
