//! Finds the one thing that a starter model can say of a game that nobody has studied: what a
//! level's recorded first move leaves alone.

use crate::play::pixels::{Rect, bounds, colour, every_pixel};
use crate::play::{Attempt, Frame, Step};

pub struct Opening<'a> {
    /// From 0.
    pub level: usize,
    pub step: &'a Step,
    /// Rectangles round all that the move changes. Some pixel is in none of them.
    pub changed: Vec<Rect>,
}

/// The first move that always ends the same way and leaves part of the screen as it was.
pub fn find(attempts: &[Attempt]) -> Option<Opening<'_>> {
    attempts.iter().find_map(|attempt| {
        let step = attempt.steps.first().filter(|step| step.screen.is_some())?;
        let mut alike = Vec::new();
        for other in attempts.iter().filter(|other| other.level == attempt.level) {
            match other.steps.first().filter(|first| first.action == step.action) {
                Some(first) if first.outcome != step.outcome => return None,
                Some(first) => alike.extend(first.screen.iter().map(|after| (&other.first, after))),
                None => {}
            }
        }
        let changes = |&(x, y): &(usize, usize)| {
            alike.iter().any(|(before, after)| colour(before, x, y) != colour(after, x, y))
        };
        let changed = cover(&Vec::from_iter(every_pixel().filter(changes)))?;
        Some(Opening { level: attempt.level, step, changed })
    })
}

/// A rectangle for each band of rows or, if those fill the screen, for each stretch of a row.
/// `pixels` are in reading order.
fn cover(pixels: &[(usize, usize)]) -> Option<Vec<Rect>> {
    let bands = pixels.chunk_by(|above, below| below.1 <= above.1 + 1).filter_map(round);
    let stretches = pixels.chunk_by(|left, right| *right == (left.0 + 1, left.1)).filter_map(round);
    let leaves_some = |rects: &Vec<Rect>| {
        rects.iter().map(|rect| rect.width * rect.height).sum::<usize>() < Frame::PIXELS
    };
    [bands.collect(), stretches.collect()].into_iter().find(leaves_some)
}

fn round(pixels: &[(usize, usize)]) -> Option<Rect> {
    let ((x, y), (right, bottom)) = bounds(pixels)?;
    Some(Rect { x, y, width: right - x + 1, height: bottom - y + 1 })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cover_always_leaves_a_pixel_to_compare() {
        let sizes = |pixels: Vec<_>| {
            cover(&pixels).map(|rects| Vec::from_iter(rects.iter().map(|r| (r.width, r.height))))
        };
        assert_eq!(sizes(vec![(5, 1), (3, 2), (9, 9)]), Some(vec![(3, 2), (1, 1)]));
        assert_eq!(sizes((0..64).map(|at| (at, at)).collect()), Some(vec![(1, 1); 64]));
        assert_eq!(sizes(every_pixel().collect()), None);
    }
}
