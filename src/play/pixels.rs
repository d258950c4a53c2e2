//! Places on a screen, and words for actions.

use super::{Action, Frame};

/// An action as a recording names it, and as a model does: `ACTION3 (left)`.
pub fn describe(action: Action) -> String {
    match action {
        Action::Click { .. } => format!("{action} (click)"),
        _ => format!("{action} ({})", format!("{action:?}").to_lowercase()),
    }
}

pub fn colour(frame: &Frame, x: usize, y: usize) -> u8 {
    frame.pixels()[Frame::SIDE * y + x]
}

pub fn every_pixel() -> impl Iterator<Item = (usize, usize)> {
    (0..Frame::PIXELS).map(|at| (at % Frame::SIDE, at / Frame::SIDE))
}

/// The top left and bottom right corners of the smallest rectangle round some pixels.
pub fn bounds(pixels: &[(usize, usize)]) -> Option<((usize, usize), (usize, usize))> {
    let corners = pixels.iter().map(|&pixel| (pixel, pixel));
    corners.reduce(|(low, high), ((x, y), _)| {
        ((low.0.min(x), low.1.min(y)), (high.0.max(x), high.1.max(y)))
    })
}
