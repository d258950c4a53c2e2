//! The operating system as a value, so that what is said and done on one can be tested on another.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Os {
    Linux,
    Mac,
}

impl Os {
    pub const HERE: Self = if cfg!(target_os = "macos") { Self::Mac } else { Self::Linux };
}
