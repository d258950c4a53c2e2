//! Lean's version numbers. A release comes after its own candidates and nightlies.

pub use semver::Version;

/// The oldest Lean that is supported, and the one that is tested.
pub const OLDEST: Version = Version::new(4, 33, 0);

/// The last patch of `OLDEST`, which mends its kernel. `setup` has elan install this one.
pub const PATCHED: Version = Version::new(4, 33, 1);

/// The newest release whose notes are known to list soundness fixes.
pub const KERNEL_FIXED: Version = Version::new(4, 34, 1);

/// Whether `used` is the release `named`, or a later patch of it, which has the same language.
pub fn stands_for(used: &str, named: &str) -> bool {
    let is_patch = |(used, named): (Version, Version)| {
        (used.major, used.minor) == (named.major, named.minor)
            && used.patch > named.patch
            && used.pre.is_empty()
            && named.pre.is_empty()
    };
    used == named || used.parse().ok().zip(named.parse().ok()).is_some_and(is_patch)
}

/// The version in what `lean --version` prints: `Lean (version 4.33.0, commit 5da8, Release)`.
pub fn in_banner(banner: &str) -> Option<Version> {
    let (_, rest) = banner.split_once("Lean (version ")?;
    rest.split([',', ')']).next()?.parse().ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn versions_compare_as_numbers_and_candidates_come_first() {
        let read = |text| in_banner(&format!("Lean (version {text}, commit 5da8, Release)"));
        for old in ["3.51.1", "4.0.0-nightly-2023-01-04", "4.9.0", "4.32.9", "4.33.0-rc2"] {
            assert!(read(old).unwrap() < OLDEST, "{old}");
        }
        for new in ["4.33.0", "4.34.0-nightly-2026-08-20", "4.35.0-pre", "4.100.0", "5.0.0"] {
            assert!(read(new).unwrap() >= OLDEST, "{new}");
            assert_eq!(read(new).unwrap().to_string(), new);
        }
        assert_eq!(read("4.33"), None);
    }

    #[test]
    fn only_a_later_patch_stands_for_a_release() {
        assert!(stands_for(&PATCHED.to_string(), &OLDEST.to_string()));
        assert!(stands_for("4.34.0-rc1", "4.34.0-rc1"));
        for named in ["4.33.2", "4.32.0", "4.34.0", "3.33.0", "4.33.0-rc1", "4.33"] {
            assert!(!stands_for("4.33.1", named), "{named}");
        }
        assert!(!stands_for("4.33.1-rc1", "4.33.0"));
    }
}
