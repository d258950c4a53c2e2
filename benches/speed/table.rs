//! Prints each row as soon as it is measured.

use std::fmt;

#[derive(Clone, Copy)]
pub enum Figure {
    Seconds(f64),
    Megabytes(f64),
    PerSecond(f64),
    Count(u32),
}

pub fn header() {
    println!("| what | measured | against | measured | ratio |");
    println!("| --- | ---: | --- | ---: | ---: |");
}

pub fn row(what: &str, ours: Figure, against: &str, yardstick: Figure) {
    let ratio = ours.value() / yardstick.value();
    println!("| {what} | {ours} | {against} | {yardstick} | {ratio:.2}x |");
}

/// A row whose ratio is the yardstick's time over ours.
pub fn speedup(what: &str, ours: Figure, against: &str, yardstick: Figure) {
    let ratio = yardstick.value() / ours.value();
    println!("| {what} | {ours} | {against} | {yardstick} | {ratio:.2}x faster |");
}

impl Figure {
    fn value(self) -> f64 {
        match self {
            Self::Seconds(value) | Self::Megabytes(value) | Self::PerSecond(value) => value,
            Self::Count(count) => count.into(),
        }
    }
}

impl fmt::Display for Figure {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::PerSecond(steps) => {
                write!(formatter, "{:.0} steps/s", (steps / 100.0).round() * 100.0)
            }
            Self::Seconds(seconds) if seconds < 0.001 => {
                write!(formatter, "{:.0} µs", seconds * 1e6)
            }
            Self::Seconds(seconds) if seconds < 0.1 => write!(formatter, "{:.1} ms", seconds * 1e3),
            Self::Seconds(seconds) => write!(formatter, "{seconds:.2} s"),
            Self::Count(count) => write!(formatter, "{count}"),
            Self::Megabytes(megabytes) => write!(formatter, "{megabytes:.0} MB"),
        }
    }
}
