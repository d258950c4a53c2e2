//! Screens as text: one hexadecimal digit a pixel, on its own colour.

use anstyle::{RgbColor, Style};

use super::stills::Still;
use crate::play::pixels::{Rect, colour, hex};
use crate::show::picture::PALETTE;

/// The columns are numbered downwards, tens above units.
pub fn screen(still: &Still, rect: Rect) -> String {
    let columns = || rect.x..rect.x + rect.width;
    let tens = columns().map(|x| match x == rect.x || x % 10 == 0 {
        true => (x / 10).to_string(),
        false => " ".to_owned(),
    });
    let units = String::from_iter(columns().map(|x| (x % 10).to_string()));
    let tens = String::from_iter(tens);
    let mut text = format!("{}\n   {}\n   {units}\n", still.heading(), tens.trim_end());
    for y in rect.y..rect.y + rect.height {
        text += &format!("{y:2} ");
        let row = Vec::from_iter(columns().map(|x| colour(&still.screen, x, y)));
        for run in row.chunk_by(PartialEq::eq) {
            let style = style(run[0]);
            text += &format!("{style}{}{style:#}", hex(run));
        }
        text += "\n";
    }
    text
}

fn style(colour: u8) -> Style {
    let [red, green, blue] = PALETTE[usize::from(colour)];
    let is_light = 3 * u32::from(red) + 6 * u32::from(green) + u32::from(blue) > 1200;
    let ink = if is_light { 0 } else { u8::MAX };
    Style::new()
        .bg_color(Some(RgbColor(red, green, blue).into()))
        .fg_color(Some(RgbColor(ink, ink, ink).into()))
}
