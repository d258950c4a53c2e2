//! The places where two screens differ, as text for a reader who sees no pictures.

use std::cmp::Reverse;
use std::ops::Range;

use crate::play::Frame;
use crate::play::pixels::{Pixel, bounds, colour};
use crate::show::picture::Comparison;

/// Three panels of this size fit a terminal.
const WIDTH: usize = 26;
const HEIGHT: usize = 16;
const MARGIN: usize = 3;
const MOST_WINDOWS: usize = 3;

struct Window {
    xs: Range<usize>,
    ys: Range<usize>,
}

impl Window {
    fn has(&self, (x, y): Pixel) -> bool {
        self.xs.contains(&x) && self.ys.contains(&y)
    }

    /// The window that shows most of `pixels`, of those that show `click`.
    fn best(pixels: &[Pixel], click: Option<Pixel>) -> Option<Self> {
        let starts = |size: usize| (0..=Frame::SIDE - size).step_by(2);
        let (width, height) = (WIDTH - 2 * MARGIN, HEIGHT - 2 * MARGIN);
        let all = starts(height)
            .flat_map(|y| starts(width).map(move |x| Self { xs: x..x + width, ys: y..y + height }));
        let best = all
            .filter(|window| click.is_none_or(|click| window.has(click)))
            .min_by_key(|window| Reverse(pixels.iter().filter(|&&at| window.has(at)).count()))?;
        let inside = pixels.iter().copied().filter(|&at| best.has(at));
        let (first, last) = bounds(&Vec::from_iter(inside.chain(click)))?;
        let padded =
            |from: usize, to: usize| from.saturating_sub(MARGIN)..Frame::SIDE.min(to + MARGIN + 1);
        Some(Self { xs: padded(first.0, last.0), ys: padded(first.1, last.1) })
    }
}

/// Shows the surroundings of a click first, since they decide what it does.
pub fn of(comparison: &Comparison) -> String {
    let click = comparison.before.and_then(|(_, action)| action.clicked());
    let mut lines = vec![legend(comparison).to_owned()];
    let mut unshown = comparison.differences();
    for number in 0..MOST_WINDOWS {
        let click = click.filter(|_| number == 0);
        if let Some(window) = Window::best(&unshown, click) {
            unshown.retain(|&at| !window.has(at));
            lines.extend(panels(comparison, &window, click));
        }
    }
    if !unshown.is_empty() {
        lines.push(format!("differing pixels that only the picture shows: {}", unshown.len()));
    }
    lines.join("\n")
}

fn legend(comparison: &Comparison) -> &'static str {
    match comparison.before {
        Some(_) => "one hexadecimal colour a pixel; `.` is as before",
        None => "one hexadecimal colour a pixel",
    }
}

fn panels(comparison: &Comparison, window: &Window, click: Option<Pixel>) -> Vec<String> {
    let before = comparison.before.map(|(screen, _)| screen);
    let digit = |frame: &Frame, x, y| format!("{:x}", colour(frame, x, y));
    let change = |frame: &Frame, x, y| match before {
        Some(before) if colour(before, x, y) == colour(frame, x, y) => ".".to_owned(),
        _ => digit(frame, x, y),
    };
    let line = |label: &str, [old, drawn, recorded]: [&str; 3]| {
        let width = window.xs.len().max("model".len() + 1);
        let old = before.map_or_else(String::new, |_| format!("{old:width$}  "));
        let line = format!("{label:>5} {old}{drawn:width$}  {recorded}");
        line.trim_end().to_owned()
    };
    let columns = format!("x {}-{}", window.xs.start, window.xs.end - 1);
    let mut lines = vec![columns, line("y", ["before", "model", "recorded"])];
    if let Some((x, _)) = click {
        let arrow = format!("{:1$}v", "", x - window.xs.start);
        lines.push(line("click", [&arrow; 3].map(String::as_str)));
    }
    for y in window.ys.clone() {
        let row = |pixel: &dyn Fn(usize) -> String| String::from_iter(window.xs.clone().map(pixel));
        let old = before.map_or_else(String::new, |before| row(&|x| digit(before, x, y)));
        let drawn = row(&|x| match colour(comparison.compared, x, y) {
            0 => " ".to_owned(),
            _ => change(comparison.drawn, x, y),
        });
        let recorded = row(&|x| change(comparison.recorded, x, y));
        let label = match click {
            Some((_, row)) if row == y => format!("> {y:2}"),
            _ => y.to_string(),
        };
        lines.push(line(&label, [&old, &drawn, &recorded]));
    }
    lines
}
