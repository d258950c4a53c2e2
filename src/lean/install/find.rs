//! Finds the real toolchain behind a path, without ever letting elan download one.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use super::own_folder;
use super::version::{self, OLDEST, Version};
use crate::base::Result;
use crate::base::Stop;
use crate::lean::cache::fingerprint;
use crate::lean::process::{self, Task};
use crate::lean::{Budget, Cache};

pub struct Toolchain {
    pub prefix: PathBuf,
    pub version: String,
    /// What `lean --version` prints, which names the commit too.
    pub banner: String,
}

impl Toolchain {
    pub fn find(explicit: Option<&Path>, budget: &Budget, cache: &Cache) -> Result<Self> {
        let named = match explicit {
            Some(path) => binary_at(path)
                .ok_or_else(|| no_lean(&format!("there is no Lean at {}", path.display())))?,
            None => installed_folder()
                .and_then(|folder| binary_at(&folder))
                .or_else(|| which::which("lean").ok())
                .ok_or_else(|| no_lean("Lean was not found"))?,
        };
        let prefix = prefix_behind(&named, budget)?;
        let binary = prefix.join("bin/lean");
        let banner = cache.json(&[b"banner", fingerprint(&binary).as_bytes()], || {
            ask(&binary, "--version", budget)
        })?;
        Ok(Self { version: supported_version(&named, &banner)?, prefix, banner })
    }
}

/// Where `setup` puts a toolchain, or a link to one.
pub fn installed_folder() -> Option<PathBuf> {
    Some(own_folder("XDG_DATA_HOME", dirs::data_dir())?.join("lean"))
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

fn prefix_behind(named: &Path, budget: &Budget) -> Result<PathBuf> {
    let real = fs_err::canonicalize(named)?;
    if let Some(prefix) = real.ancestors().nth(2)
        && real.ends_with("bin/lean")
        && is_toolchain(prefix)
    {
        return Ok(prefix.to_owned());
    }
    if is_elan_proxy(&real) {
        let toolchain = elan_home().and_then(|home| elan_toolchain(&home));
        return toolchain.ok_or_else(|| no_lean("elan has no Lean installed"));
    }
    // Some other wrapper. Its version comes first, since an old Lean knows no `--print-prefix`.
    supported_version(named, &ask(named, "--version", budget)?)?;
    let prefix = PathBuf::from(ask(named, "--print-prefix", budget)?);
    if !is_toolchain(&prefix) {
        return Err(no_lean(&format!("{} has no Lean library", named.display())));
    }
    Ok(prefix)
}

fn is_toolchain(prefix: &Path) -> bool {
    prefix.join("bin/lean").is_file() && prefix.join("lib/lean/Init.olean").is_file()
}

/// elan's `lean` is a link to elan itself, or a copy that stands beside it.
fn is_elan_proxy(real: &Path) -> bool {
    let size = |file: &Path| fs::metadata(file).map(|facts| facts.len()).ok();
    real.ends_with("elan-init") || size(&real.with_file_name("elan")) == size(real)
}

pub fn elan_home() -> Option<PathBuf> {
    let named = env::var_os("ELAN_HOME").map(PathBuf::from);
    std::path::absolute(named.or_else(|| Some(dirs::home_dir()?.join(".elan")))?).ok()
}

/// The folder in which elan keeps a toolchain such as `leanprover/lean4:v4.33.0`.
pub fn elan_folder(home: &Path, toolchain: &str) -> PathBuf {
    let name = toolchain.replace('/', "--").replace(':', "---");
    home.join("toolchains").join(name)
}

/// elan's default toolchain if that is installed, else its newest. The proxy is not asked: it
/// downloads whatever a `lean-toolchain` file, or a default such as `stable`, resolves to.
fn elan_toolchain(home: &Path) -> Option<PathBuf> {
    let default = || {
        let settings = fs::read_to_string(home.join("settings.toml")).ok()?;
        let settings: toml::Table = settings.parse().ok()?;
        let folder = elan_folder(home, settings.get("default_toolchain")?.as_str()?);
        is_toolchain(&folder).then_some(folder)
    };
    let newest = || {
        let folders = fs::read_dir(home.join("toolchains")).ok()?.flatten();
        folders
            .map(|entry| entry.path())
            .filter(|folder| is_toolchain(folder))
            .max_by_key(|folder| Version::parse(folder.to_str()?.rsplit_once("---v")?.1))
    };
    default().or_else(newest)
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

fn supported_version(binary: &Path, banner: &str) -> Result<String, Stop> {
    let binary = binary.display();
    let text = version::in_banner(banner).unwrap_or_default();
    match Version::parse(text) {
        Some(version) if version.is_supported() => Ok(text.to_owned()),
        Some(_) => Err(no_lean(&format!("{binary} is Lean {text}, which is too old"))),
        None => Err(no_lean(&format!("{binary} is not Lean"))),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn install(home: &Path, toolchain: &str) -> PathBuf {
        let folder = elan_folder(home, toolchain);
        for file in ["bin/lean", "lib/lean/Init.olean"] {
            fs::create_dir_all(folder.join(file).parent().unwrap()).unwrap();
            fs::write(folder.join(file), "").unwrap();
        }
        folder
    }

    #[test]
    fn elan_gives_its_installed_default_or_else_its_newest() {
        let folder = tempfile::tempdir().unwrap();
        let home = folder.path();
        assert_eq!(elan_toolchain(home), None);
        let older = install(home, "leanprover/lean4:v4.9.0");
        let newer = install(home, "leanprover/lean4:v4.34.0");
        for (default, expected) in [("stable", newer), ("leanprover/lean4:v4.9.0", older)] {
            let settings = format!("default_toolchain = {default:?}");
            fs::write(home.join("settings.toml"), settings).unwrap();
            assert_eq!(elan_toolchain(home), Some(expected));
        }
    }
}
