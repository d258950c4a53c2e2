//! Numbers and screens as a page shows them.

use std::fmt::Display;

use anyhow::Result;
use base64::prelude::{BASE64_STANDARD, Engine};

use crate::play::Frame;
use crate::show::picture;

/// A whole number with commas, as in `3,436,544`.
pub fn number(number: impl Display) -> String {
    let mut text = number.to_string();
    for at in (1..text.len()).rev().skip(2).step_by(3) {
        text.insert(at, ',');
    }
    text
}

/// `1 step`, or `1,024 steps`.
pub fn counted(count: impl Display, noun: &str) -> String {
    let count = number(count);
    format!("{count} {}", plural(&count, noun))
}

/// `step` or `steps`, for a count that stands apart.
pub fn plural(count: impl Display, noun: &str) -> String {
    format!("{noun}{}", if count.to_string() == "1" { "" } else { "s" })
}

/// In kB, to the nearest.
pub fn size(bytes: usize) -> String {
    format!("{} kB", number((bytes + 500) / 1000))
}

/// The address of a picture that holds the screen itself.
pub fn image(frame: &Frame) -> Result<String> {
    let png = BASE64_STANDARD.encode(picture::bare(frame)?);
    Ok(format!("data:image/png;base64,{png}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn commas_part_thousands() {
        assert_eq!(
            [0, 999, 1000, 123_456, 3_436_544].map(number),
            ["0", "999", "1,000", "123,456", "3,436,544"]
        );
    }
}
