//! A first guess at what lies under the things that move.

use crate::play::Frame;

/// For each pixel, a colour that it often has and that stays put elsewhere too. The commonest
/// alone would take in whatever waits in one place for long.
pub fn guess(screens: &[&Frame], fog: Option<u8>) -> Frame {
    let mut counts = vec![[0_u32; 16]; Frame::PIXELS];
    for screen in screens.chunk_by(PartialEq::eq).map(|alike| alike[0]) {
        for (count, &colour) in counts.iter_mut().zip(screen.pixels()) {
            count[usize::from(colour)] += 1;
        }
    }
    let weights: [f64; 16] = std::array::from_fn(|colour| {
        let seen = counts.iter().map(|count| f64::from(count[colour])).filter(|&count| count > 0.0);
        let (total, places) = seen.fold((0.0, 1.0), |sum, count| (sum.0 + count, sum.1 + 1.0));
        let is_fog = fog.is_some_and(|fog| usize::from(fog) == colour);
        if is_fog { f64::MIN_POSITIVE } else { (total / places).powi(8) }
    });
    let best = |count: &[u32; 16]| {
        let score =
            |colour: u8| f64::from(count[usize::from(colour)]) * weights[usize::from(colour)];
        (0..16).max_by(|&one, &other| score(one).total_cmp(&score(other))).unwrap_or(0)
    };
    Frame::painted(|(x, y)| best(&counts[Frame::SIDE * y + x]))
}
