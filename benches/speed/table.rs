//! Prints each row as soon as it is measured.

use std::fmt;

#[derive(Clone, Copy)]
pub enum Figure {
    Seconds(f64),
    Megabytes(f64),
}

#[derive(Clone, Copy)]
pub enum Target {
    /// Ours is at most this many times the yardstick.
    AtMost(f64),
    /// The yardstick is at least this many times ours.
    Faster(f64),
}

pub fn header() {
    println!("| what | measured | against | measured | ratio | target | |");
    println!("| --- | ---: | --- | ---: | ---: | --- | --- |");
}

pub fn row(what: &str, ours: Figure, against: &str, yardstick: Figure, target: Target) {
    let ratio = ours.value() / yardstick.value();
    let (shown, wanted, met) = match target {
        Target::AtMost(most) => (format!("{ratio:.2}x"), format!("at most {most}x"), ratio <= most),
        Target::Faster(least) => (
            format!("{:.2}x faster", ratio.recip()),
            format!("{least}x faster"),
            ratio.recip() >= least,
        ),
    };
    let outcome = if met { "met" } else { "**missed**" };
    println!("| {what} | {ours} | {against} | {yardstick} | {shown} | {wanted} | {outcome} |");
}

impl Figure {
    fn value(self) -> f64 {
        match self {
            Self::Seconds(value) | Self::Megabytes(value) => value,
        }
    }
}

impl fmt::Display for Figure {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::Seconds(seconds) if seconds < 0.1 => write!(formatter, "{:.1} ms", seconds * 1e3),
            Self::Seconds(seconds) => write!(formatter, "{seconds:.2} s"),
            Self::Megabytes(megabytes) => write!(formatter, "{megabytes:.0} MB"),
        }
    }
}
