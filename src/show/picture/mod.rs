//! Screens as PNG files: one alone, a sheet of many, or the four panels of a counterexample.

mod canvas;
mod font;
mod sheet;

use anyhow::Result;

use crate::play::pixels::{bounds, colour, describe, every_pixel};
use crate::play::{Action, Frame};
pub use canvas::PALETTE;
use canvas::{Canvas, DIMMED};
pub use sheet::Sheet;

const WHITE: u8 = 0;
const BLACK: u8 = 5;
const MAGENTA: u8 = 6;
const RED: u8 = 8;
const GREY: u8 = 2;

/// The side of a game's pixel in the picture.
const ZOOM: usize = 6;
const SIDE: usize = Frame::SIDE * ZOOM;
/// Room for a panel's coordinates, and for its title above them.
const LEFT: usize = 30;
const TOP: usize = 48;
const PANEL: (usize, usize) = (LEFT + SIDE + 14, TOP + SIDE + 14);

/// A screen on which a model and a recording disagree.
pub struct Comparison<'a> {
    /// A level's first screen has none.
    pub before: Option<(&'a Frame, Action)>,
    pub drawn: &'a Frame,
    pub recorded: &'a Frame,
    /// 1 on each pixel that is compared.
    pub compared: &'a Frame,
}

impl Comparison<'_> {
    /// The (x, y) of each compared pixel that differs, in reading order.
    pub fn differences(&self) -> Vec<(usize, usize)> {
        let differs = |&(x, y): &(usize, usize)| {
            colour(self.compared, x, y) != 0
                && colour(self.drawn, x, y) != colour(self.recorded, x, y)
        };
        every_pixel().filter(differs).collect()
    }

    pub fn png(&self) -> Result<Vec<u8>> {
        let mut canvas = Canvas::new(2 * PANEL.0, 2 * PANEL.1);
        match self.before {
            Some((screen, action)) => {
                let mut panel =
                    Panel::new(&mut canvas, 0, 0, &format!("before {}", describe(action)));
                panel.show(screen, 0);
                if let Action::Click { x, y } = action {
                    panel.outline((x.into(), y.into()), (x.into(), y.into()));
                }
            }
            None => canvas.write(LEFT, TOP + SIDE / 2, "the level starts here", 3, GREY),
        }
        Panel::new(&mut canvas, 1, 0, "model").show(self.drawn, 0);
        Panel::new(&mut canvas, 0, 1, "recorded").show(self.recorded, 0);
        let differences = self.differences();
        let mut panel =
            Panel::new(&mut canvas, 1, 1, &format!("differences {}", differences.len()));
        panel.show(self.recorded, DIMMED);
        for (x, y) in every_pixel().filter(|&(x, y)| colour(self.compared, x, y) == 0) {
            panel.fill(x, y, if (x + y) % 2 == 0 { WHITE } else { DIMMED + BLACK });
        }
        if let Some((first, last)) = bounds(&differences) {
            panel.outline(first, last);
        }
        differences.iter().for_each(|&(x, y)| panel.fill(x, y, RED));
        canvas.png()
    }
}

/// One screen, with a title and its coordinates.
pub fn screen(frame: &Frame, title: &str) -> Result<Vec<u8>> {
    let mut canvas = Canvas::new(PANEL.0, PANEL.1);
    Panel::new(&mut canvas, 0, 0, title).show(frame, 0);
    canvas.png()
}

/// One screen and nothing else, with a pixel for each of its own.
pub fn bare(frame: &Frame) -> Result<Vec<u8>> {
    let mut canvas = Canvas::new(Frame::SIDE, Frame::SIDE);
    every_pixel().for_each(|(x, y)| canvas.fill(x, y, 1, 1, colour(frame, x, y)));
    canvas.png()
}

struct Panel<'a> {
    canvas: &'a mut Canvas,
    /// Where the screen's top left corner is.
    left: usize,
    top: usize,
}

impl<'a> Panel<'a> {
    fn new(canvas: &'a mut Canvas, column: usize, row: usize, title: &str) -> Self {
        let (left, top) = (column * PANEL.0 + LEFT, row * PANEL.1 + TOP);
        canvas.write(left, top - 40, title, 3, BLACK);
        canvas.fill(left - 1, top - 1, SIDE + 2, SIDE + 2, GREY);
        for tick in (0..Frame::SIDE).step_by(8) {
            canvas.write(left + tick * ZOOM, top - 16, &tick.to_string(), 2, GREY);
            canvas.fill(left + tick * ZOOM, top - 4, ZOOM, 3, GREY);
            canvas.write(left - 22, top + tick * ZOOM, &format!("{tick:>2}"), 2, GREY);
            canvas.fill(left - 4, top + tick * ZOOM, 3, ZOOM, GREY);
        }
        Self { canvas, left, top }
    }

    fn fill(&mut self, x: usize, y: usize, colour: u8) {
        self.canvas.fill(self.left + x * ZOOM, self.top + y * ZOOM, ZOOM, ZOOM, colour);
    }

    fn show(&mut self, frame: &Frame, shade: u8) {
        every_pixel().for_each(|(x, y)| self.fill(x, y, shade + colour(frame, x, y)));
    }

    /// Rings a rectangle in three colours, so that the ring shows on any background.
    fn outline(&mut self, first: (usize, usize), last: (usize, usize)) {
        for (gap, colour) in [(3, WHITE), (4, MAGENTA), (5, MAGENTA), (6, MAGENTA), (7, BLACK)] {
            let (left, top) = (self.left + first.0 * ZOOM - gap, self.top + first.1 * ZOOM - gap);
            let width = (last.0 - first.0 + 1) * ZOOM + 2 * gap;
            let height = (last.1 - first.1 + 1) * ZOOM + 2 * gap;
            self.canvas.fill(left, top, width, 1, colour);
            self.canvas.fill(left, top + height - 1, width, 1, colour);
            self.canvas.fill(left, top, 1, height, colour);
            self.canvas.fill(left + width - 1, top, 1, height, colour);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn frame(colour: impl Fn(usize, usize) -> u8) -> Frame {
        Frame::from_pixels(&Vec::from_iter(every_pixel().map(|(x, y)| colour(x, y)))).unwrap()
    }

    #[test]
    fn each_panel_shows_its_screen_and_ignored_pixels_do_not_differ() {
        let comparison = Comparison {
            before: Some((&frame(|_, _| 14), Action::Click { x: 0, y: 63 })),
            drawn: &frame(|x, y| if x == 63 && y < 2 { 11 } else { 9 }),
            recorded: &frame(|_, _| 9),
            compared: &frame(|_, y| u8::from(y > 0)),
        };
        assert_eq!(comparison.differences(), [(63, 1)]);
        let file = std::io::Cursor::new(comparison.png().unwrap());
        let mut reader = png::Decoder::new(file).read_info().unwrap();
        let mut image = vec![0; reader.output_buffer_size().unwrap()];
        reader.next_frame(&mut image).unwrap();
        let corner = |(column, row)| {
            image[(row * PANEL.1 + TOP + ZOOM) * 2 * PANEL.0 + column * PANEL.0 + LEFT + 63 * ZOOM]
        };
        assert_eq!([(0, 0), (1, 0), (0, 1), (1, 1)].map(corner), [14, 11, 9, RED]);
    }
}
