//! Screens as PNG files: one alone, a sheet of many, or the four panels of a counterexample.

mod canvas;
mod font;
mod panel;
mod sheet;

use anyhow::Result;

use crate::play::pixels::{Rect, bounds, colour, describe, every_pixel};
use crate::play::{Action, Frame};
pub use canvas::PALETTE;
use canvas::{Canvas, DIMMED};
use panel::Panel;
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
                let mut panel = panel(&mut canvas, 0, 0, &format!("before {}", describe(action)));
                panel.show(screen, 0);
                if let Some(click) = action.clicked() {
                    panel.outline(click, click);
                }
            }
            None => canvas.write(LEFT, TOP + SIDE / 2, "the level starts here", 3, GREY),
        }
        panel(&mut canvas, 1, 0, "model").show(self.drawn, 0);
        panel(&mut canvas, 0, 1, "recorded").show(self.recorded, 0);
        let differences = self.differences();
        let mut panel = panel(&mut canvas, 1, 1, &format!("differences {}", differences.len()));
        panel.show(self.recorded, DIMMED);
        for (x, y) in every_pixel().filter(|&(x, y)| colour(self.compared, x, y) == 0) {
            panel.fill((x, y), if (x + y) % 2 == 0 { WHITE } else { DIMMED + BLACK });
        }
        if let Some((first, last)) = bounds(&differences) {
            panel.outline(first, last);
        }
        differences.iter().for_each(|&(x, y)| panel.fill((x, y), RED));
        canvas.png()
    }
}

/// One screen, with a title and its coordinates.
pub fn screen(frame: &Frame, title: &str) -> Result<Vec<u8>> {
    let mut canvas = Canvas::new(PANEL.0, PANEL.1);
    panel(&mut canvas, 0, 0, title).show(frame, 0);
    canvas.png()
}

/// One screen and nothing else, with a pixel for each of its own.
pub fn bare(frame: &Frame) -> Result<Vec<u8>> {
    let mut canvas = Canvas::new(Frame::SIDE, Frame::SIDE);
    every_pixel().for_each(|(x, y)| canvas.fill(x, y, 1, 1, colour(frame, x, y)));
    canvas.png()
}

fn panel<'a>(canvas: &'a mut Canvas, column: usize, row: usize, title: &str) -> Panel<'a> {
    let (left, top) = (column * PANEL.0 + LEFT, row * PANEL.1 + TOP);
    Panel { canvas, left, top, crop: Rect::SCREEN, zoom: ZOOM }.framed(title, 3)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn frame(colour: impl Fn(usize, usize) -> u8) -> Frame {
        Frame::painted(|(x, y)| colour(x, y))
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
