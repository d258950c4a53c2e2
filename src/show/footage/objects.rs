//! A screen's pieces as text, with those that are alike on one line.

use super::stills::Still;
use crate::play::observe::{Piece, pieces};
use crate::play::pixels::Rect;

const MOST_KINDS: usize = 12;
const MOST_PLACES: usize = 12;

pub fn text(still: &Still, crop: Rect) -> String {
    let mut text = format!("{}\n", still.heading());
    for coloured in pieces(&still.screen, crop).chunk_by(|one, next| one.colour == next.colour) {
        let kind = |piece: &Piece| (piece.pixels, piece.rect.size());
        let kinds = Vec::from_iter(coloured.chunk_by(|one, next| kind(one) == kind(next)));
        text.extend(kinds.iter().take(MOST_KINDS).map(|alike| line(alike)));
        if let more @ 1.. = kinds.iter().skip(MOST_KINDS).map(|alike| alike.len()).sum() {
            text += &format!("colour {}: {more} smaller pieces\n", coloured[0].colour);
        }
    }
    text
}

fn line(alike: &[Piece]) -> String {
    let Piece { colour, rect: Rect { width, height, .. }, pixels } = alike[0];
    let part = if pixels < width * height { format!("{pixels} px in ") } else { String::new() };
    let places = alike.iter().take(MOST_PLACES).map(|it| format!(" ({},{})", it.rect.x, it.rect.y));
    let more = alike.len().saturating_sub(MOST_PLACES);
    let more = if more > 0 { format!(" and {more} more") } else { String::new() };
    format!("colour {colour}: {part}{width}x{height} at{}{more}\n", String::from_iter(places))
}
