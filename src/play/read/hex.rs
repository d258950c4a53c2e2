//! A screen as text, with one hexadecimal digit a pixel.

use anyhow::{Error, anyhow};

use super::Frame;

/// Two rows in a JSON string, or in a list of strings.
pub const ROWS_IN_JSON: &str = r#"[0-9a-fA-F]{64}(?:(?:\\r)?\\n|",\s*")[0-9a-fA-F]{64}"#;

/// An error comes with its line of `text`, from 1.
pub fn screen(text: &str) -> Result<Frame, (usize, Error)> {
    let lines = (1..).zip(text.trim_start_matches('\u{feff}').lines().map(str::trim));
    let (mut pixels, mut last) = (Vec::new(), 1);
    for (line, row) in lines.filter(|(_, row)| !row.is_empty()) {
        for digit in row.chars() {
            let colour = digit.to_digit(16).and_then(|colour| u8::try_from(colour).ok());
            let fault = || (line, anyhow!("{digit:?} is not a hexadecimal digit, as a pixel is"));
            pixels.push(colour.ok_or_else(fault)?);
        }
        if row.len() != Frame::SIDE {
            return Err((line, anyhow!("the row has {} pixels, not 64", row.len())));
        }
        last = line;
    }
    let rows = pixels.len() / Frame::SIDE;
    Frame::from_pixels(&pixels).ok_or_else(|| (last, anyhow!("the screen has {rows} rows, not 64")))
}

pub fn is_row(text: &str) -> bool {
    text.len() == Frame::SIDE && text.bytes().all(|byte| byte.is_ascii_hexdigit())
}
