//! Chooses among elan's toolchains as elan does when it is offline.
//!
//! The proxy is not asked: it downloads whatever a `lean-toolchain` file, or a default such as
//! `stable`, resolves to. Nor does the current folder count, which may be a stranger's.

use std::path::{Path, PathBuf};
use std::{env, fs};

use super::version::{OLDEST, Version};

const ORIGIN: &str = "leanprover/lean4";

pub struct Elan {
    pub home: PathBuf,
    /// `ELAN_TOOLCHAIN`, which overrides the default.
    pub named: Option<String>,
}

/// elan's `lean` is a link to elan itself, or a copy that stands beside it.
pub fn is_proxy(real: &Path) -> bool {
    let size = |file: &Path| fs::metadata(file).map(|facts| facts.len()).ok();
    real.ends_with("elan-init") || size(&real.with_file_name("elan")) == size(real)
}

/// What elan and a `lean-toolchain` file call one of Lean's own releases.
pub fn name_of(version: &Version) -> String {
    format!("{ORIGIN}:v{version}")
}

pub fn is_toolchain(prefix: &Path) -> bool {
    prefix.join("bin/lean").is_file() && prefix.join("lib/lean/Init.olean").is_file()
}

impl Elan {
    pub fn here() -> Option<Self> {
        let home = env::var_os("ELAN_HOME").filter(|home| !home.is_empty()).map(PathBuf::from);
        let home = home.or_else(|| Some(dirs::home_dir()?.join(".elan")))?;
        let named = env::var("ELAN_TOOLCHAIN").ok().filter(|name| !name.is_empty());
        Some(Self { home: std::path::absolute(home).ok()?, named })
    }

    /// Where a toolchain is kept, by its full name.
    pub fn folder(&self, name: &str) -> PathBuf {
        self.home.join("toolchains").join(name.replace('/', "--").replace(':', "---"))
    }

    /// The installed toolchains to try, in order: elan's own choice, then the one it gives way to.
    /// A toolchain that the user names gives way to none.
    pub fn choices(&self) -> Vec<PathBuf> {
        if let Some(name) = &self.named {
            return Vec::from_iter(self.resolve(name));
        }
        let default = self.default().unwrap_or_default();
        let supported = |released| {
            self.newest(ORIGIN, |tag| numbered(tag, released).filter(|it| *it >= OLDEST))
        };
        let takes_candidates = split(&default).1 != "stable";
        let beside = supported(true).or_else(|| supported(false).filter(|_| takes_candidates));
        self.resolve(&default).into_iter().chain(beside).collect()
    }

    fn default(&self) -> Option<String> {
        let settings = fs::read_to_string(self.home.join("settings.toml")).ok()?;
        let settings: toml::Table = settings.parse().ok()?;
        Some(settings.get("default_toolchain")?.as_str()?.to_owned())
    }

    fn resolve(&self, name: &str) -> Option<PathBuf> {
        let installed = |folder: PathBuf| is_toolchain(&folder).then_some(folder);
        if name.starts_with('/') {
            return installed(name.into());
        }
        // An older elan keeps a channel under its own name, as `stable`.
        if let Some(folder) = installed(self.folder(name)) {
            return Some(folder);
        }
        let (origin, release) = split(name);
        // What `elan toolchain link` made comes before all else of its name.
        if self.folder(release).is_symlink() {
            return installed(self.folder(release));
        }
        let origin = &match release.starts_with("nightly") && !origin.ends_with("-nightly") {
            true => format!("{origin}-nightly"),
            false => origin.to_owned(),
        };
        match release {
            "stable" => self.newest(origin, |tag| numbered(tag, true)),
            "beta" => self.newest(origin, |tag| numbered(tag, false)),
            "nightly" => self.newest(origin, |tag| Some(tag.strip_prefix("nightly-")?.to_owned())),
            _ => {
                let v = if release.starts_with(char::is_numeric) { "v" } else { "" };
                installed(self.folder(&format!("{origin}:{v}{release}")))
            }
        }
    }

    /// The toolchain from `origin` whose tag ranks highest, of those that have a rank.
    fn newest<R: Ord>(&self, origin: &str, rank: impl Fn(&str) -> Option<R>) -> Option<PathBuf> {
        let start = format!("{}---", origin.replace('/', "--"));
        let ranked =
            fs::read_dir(self.home.join("toolchains")).ok()?.flatten().filter_map(|entry| {
                Some((rank(entry.file_name().to_str()?.strip_prefix(&start)?)?, entry.path()))
            });
        ranked.filter(|(_, folder)| is_toolchain(folder)).max().map(|(_, folder)| folder)
    }
}

/// The origin and the release in a name such as `leanprover/lean4:stable`, or `4.33.0`.
fn split(name: &str) -> (&str, &str) {
    name.split_once(':').unwrap_or((ORIGIN, name))
}

/// The version in the tag of a release, or else in that of a candidate.
fn numbered(tag: &str, released: bool) -> Option<Version> {
    let version = Version::parse(tag.trim_start_matches('v')).ok()?;
    (version.pre.is_empty() == released).then_some(version)
}
