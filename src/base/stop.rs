//! The ways in which a command ends early. Each has its own verdict and exit code.

use std::io::ErrorKind;

pub type Result<T, E = Stop> = std::result::Result<T, E>;

#[derive(Debug)]
pub enum Stop {
    /// The model is wrong, or the archive is not what it says.
    Rejected(String),
    /// Bad input or usage.
    Invalid(String),
    /// No Lean, no sandbox, out of time, memory or disk, or the kernel is stuck.
    Unchecked(String),
    Interrupted,
}

impl Stop {
    pub fn message(&self) -> &str {
        match self {
            Self::Rejected(message) | Self::Invalid(message) | Self::Unchecked(message) => message,
            Self::Interrupted => "interrupted",
        }
    }

    /// For work whose input is known to be good, so that what fails must be the machine.
    pub fn not_the_input(self, doing: &str) -> Self {
        match self {
            Self::Invalid(cause) => Self::Unchecked(format!("{doing} failed: {cause}")),
            other => other,
        }
    }
}

/// A library's error is bad input, unless a disk is full.
impl<E: Into<anyhow::Error>> From<E> for Stop {
    fn from(error: E) -> Self {
        let error = error.into();
        let mut causes = (error.chain()).filter_map(|cause| cause.downcast_ref::<std::io::Error>());
        match causes
            .any(|io| matches!(io.kind(), ErrorKind::StorageFull | ErrorKind::QuotaExceeded))
        {
            true => Self::Unchecked(format!("the disk is full: {error:#}")),
            false => Self::Invalid(format!("{error:#}")),
        }
    }
}

macro_rules! reject {
    ($($text:tt)*) => { return Err($crate::base::Stop::Rejected(format!($($text)*)).into()) };
}
macro_rules! unchecked {
    ($($text:tt)*) => { return Err($crate::base::Stop::Unchecked(format!($($text)*)).into()) };
}
macro_rules! bail {
    ($($text:tt)*) => { return Err($crate::base::Stop::Invalid(format!($($text)*)).into()) };
}
macro_rules! ensure {
    ($holds:expr, $($text:tt)*) => { if !$holds { $crate::base::bail!($($text)*) } };
}
pub(crate) use {bail, ensure, reject, unchecked};
