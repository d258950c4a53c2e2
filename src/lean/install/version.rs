//! Lean's version numbers.

/// The oldest Lean that is supported, and the one that `setup` installs.
pub const OLDEST: &str = "4.33.0";

/// The newest release whose notes are known to list soundness fixes.
pub const KERNEL_FIXED: &str = "4.34.0";

/// Ordered so that a release comes after its own candidates and nightlies.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Version {
    numbers: [u32; 3],
    released: bool,
}

impl Version {
    /// Reads `4.33.0` or `4.34.0-rc1`.
    pub fn parse(text: &str) -> Option<Self> {
        let numbers = text.split('-').next()?.split('.');
        let numbers: Vec<u32> = numbers.map(|n| n.parse().ok()).collect::<Option<_>>()?;
        Some(Self { numbers: numbers.try_into().ok()?, released: !text.contains('-') })
    }

    pub fn is_supported(&self) -> bool {
        Self::parse(OLDEST).is_some_and(|oldest| *self >= oldest)
    }
}

/// The version in what `lean --version` prints: `Lean (version 4.33.0, commit 5da8, Release)`.
pub fn in_banner(banner: &str) -> Option<&str> {
    let (_, rest) = banner.split_once("Lean (version ")?;
    rest.split([',', ')']).next()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn versions_compare_as_numbers_and_candidates_come_first() {
        let supported = |text| Version::parse(text).unwrap().is_supported();
        for old in ["3.51.1", "4.9.0", "4.32.9", "4.33.0-rc2"] {
            assert!(!supported(old), "{old}");
        }
        for new in ["4.33.0", "4.34.0-nightly-2026-08-20", "4.100.0", "5.0.0"] {
            assert!(supported(new), "{new}");
        }
        assert_eq!(Version::parse("4.33"), None);
    }
}
