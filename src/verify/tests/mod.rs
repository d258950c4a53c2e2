//! The judge's parts. The tests of the command try whole forged archives on it.

mod auditor;
mod comparisons;
mod earlier;
mod guard;
