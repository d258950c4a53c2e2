//! Tells a scroll from many changed pixels.

use rustc_hash::FxHashMap;

use super::area::{Area, Layers, Offset, layers, offset};
use crate::play::Frame;
use crate::play::pixels::{Pixel, Rect, colour};

const FEWEST_PIXELS: usize = 100;
const FEWEST_AT_RIM: usize = 12;
const LONGEST: isize = 52;
const PATCH: usize = 4;
/// A patch that stands in more places says little about where it came from.
const MOST_PLACES: usize = 12;
const MOST_TRIED: usize = 8;

/// How far the whole picture slid, if it did.
pub fn find(frames: [&Frame; 2]) -> Option<Offset> {
    let changed = &Area::differing(frames);
    let extent = changed.bounds();
    if changed.count() < FEWEST_PIXELS || extent.width.min(extent.height) < Frame::SIDE / 2 {
        return None;
    }
    let [before, after] = &frames.map(layers);
    let edges = edges(after);
    let judge = |by: Offset| {
        let overlap = Area::ALL.shifted(by);
        let slid = Area::agreeing(&before.map(|layer| layer.shifted(by)), after);
        let (explained, other) = ((*changed & slid).count(), ((*changed & overlap) - slid).count());
        // Behind one large thing that moves, the rest of the picture stays where it was.
        let slid_edges = slid & slid.shifted((-1, 0)) & slid.shifted((0, -1));
        let moving = (edges & slid_edges & changed.grown()).count();
        let staying = ((edges & overlap) - slid_edges - changed.grown()).count();
        // A game scrolls because there is more than the screen holds.
        let rims = Area::ALL - (overlap & Area::ALL.shifted((-by.0, -by.1)));
        let reaches_rim = (*changed & rims).count() >= FEWEST_AT_RIM;
        let fits = explained >= FEWEST_PIXELS
            && explained >= 3 * other
            && moving >= 2 * staying
            && reaches_rim;
        fits.then(|| (other * 1000 / explained, by.0.abs() + by.1.abs(), by))
    };
    // A long fall leaves little of the old picture, and a tiled one has no rare patch.
    let far = (1..LONGEST).filter(|_| changed.count() >= Frame::PIXELS / 8);
    let straight = far.flat_map(|far| [(far, 0), (-far, 0), (0, far), (0, -far)]);
    let best = candidates(frames, changed).into_iter().filter_map(judge).min();
    best.or_else(|| straight.filter_map(judge).min()).map(|(.., by)| by)
}

/// The pixels whose right or lower neighbour has another colour.
fn edges(layers: &Layers) -> Area {
    let inner = layers.iter().map(|it| *it & it.shifted((-1, 0)) & it.shifted((0, -1)));
    Area::ALL.shifted((-1, -1)) - Area::union(inner)
}

/// The offsets at which most of the changed patches are found again.
fn candidates([before, after]: [&Frame; 2], changed: &Area) -> Vec<Offset> {
    let last = Frame::SIDE - PATCH;
    let corners = || changed.pixels().filter(|&(x, y)| x <= last && y <= last);
    let patch = |frame: &Frame, (x, y): Pixel| {
        let pixels = Rect { x, y, width: PATCH, height: PATCH }.pixels();
        pixels.fold(0_u64, |digits, (x, y)| digits << 4 | u64::from(colour(frame, x, y)))
    };
    let mut places = FxHashMap::<u64, Vec<Pixel>>::default();
    corners().for_each(|at| places.entry(patch(before, at)).or_default().push(at));
    places.retain(|_, places| places.len() <= MOST_PLACES);
    let votes = corners().flat_map(|to| {
        let sources = places.get(&patch(after, to)).into_iter().flatten();
        sources.map(move |&from| (offset(from, to), 1))
    });
    super::most_voted(votes, MOST_TRIED)
}
