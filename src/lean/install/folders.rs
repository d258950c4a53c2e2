//! Where gen-lean keeps its Lean and its cache.

use std::env;
use std::path::PathBuf;

use super::Os;

pub struct Folders {
    os: Os,
    home: Option<PathBuf>,
    xdg_data: Option<PathBuf>,
    xdg_cache: Option<PathBuf>,
}

impl Folders {
    pub fn here() -> Self {
        let named =
            |variable| env::var_os(variable).map(PathBuf::from).filter(|it| it.is_absolute());
        Self {
            os: Os::HERE,
            home: dirs::home_dir(),
            xdg_data: named("XDG_DATA_HOME"),
            xdg_cache: named("XDG_CACHE_HOME"),
        }
    }

    pub fn cache(&self) -> Option<PathBuf> {
        let usual = match self.os {
            Os::Linux => ".cache",
            Os::Mac => "Library/Caches",
        };
        self.ours(self.xdg_cache.clone(), usual)
    }

    /// The link that `setup` makes, with conda's toolchain beside it. macOS's own folder for data
    /// has a space in its name, which breaks the scripts and compiler flags of a conda prefix.
    pub fn lean(&self) -> Option<PathBuf> {
        Some(self.ours(self.xdg_data.clone(), ".local/share")?.join("lean"))
    }

    /// Where this release or an earlier one may have made that link, best first.
    pub fn installed(&self) -> impl Iterator<Item = PathBuf> {
        let earlier = (self.os == Os::Mac && self.xdg_data.is_none())
            .then(|| Some(self.ours(None, "Library/Application Support")?.join("lean")));
        self.lean().into_iter().chain(earlier.flatten())
    }

    fn ours(&self, named: Option<PathBuf>, in_home: &str) -> Option<PathBuf> {
        Some(named.or_else(|| Some(self.home.as_ref()?.join(in_home)))?.join("gen-lean"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The cache, and then each place of Lean.
    fn places(os: Os, xdg: Option<&str>) -> Vec<String> {
        let (home, xdg) = (Some("/me".into()), xdg.map(PathBuf::from));
        let folders = Folders { os, home, xdg_data: xdg.clone(), xdg_cache: xdg };
        assert_eq!(folders.lean(), folders.installed().next());
        let all = folders.cache().into_iter().chain(folders.installed());
        all.map(|path| path.display().to_string()).collect()
    }

    #[test]
    fn lean_goes_where_no_space_is_and_an_earlier_one_is_still_found() {
        let lean = "/me/.local/share/gen-lean/lean";
        assert_eq!(places(Os::Linux, None), ["/me/.cache/gen-lean", lean]);
        let earlier = "/me/Library/Application Support/gen-lean/lean";
        assert_eq!(places(Os::Mac, None), ["/me/Library/Caches/gen-lean", lean, earlier]);
        for os in [Os::Linux, Os::Mac] {
            assert_eq!(places(os, Some("/xdg")), ["/xdg/gen-lean", "/xdg/gen-lean/lean"]);
        }
    }
}
