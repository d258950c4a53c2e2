//! One screen in a picture, or a crop of it, with its coordinates.

use super::canvas::Canvas;
use super::{BLACK, GREY, MAGENTA, WHITE};
use crate::play::Frame;
use crate::play::pixels::{Pixel, Rect, colour};

/// The least room between two coordinates.
const LABEL: usize = 36;

pub struct Panel<'a> {
    pub canvas: &'a mut Canvas,
    /// Where the crop's top left corner is.
    pub left: usize,
    pub top: usize,
    pub crop: Rect,
    /// The side of a game's pixel.
    pub zoom: usize,
}

impl Panel<'_> {
    /// Draws the border, the coordinates, and a title whose dots have this size.
    pub fn framed(self, title: &str, size: usize) -> Self {
        let Self { left, top, crop, zoom, .. } = self;
        self.canvas.write(left, top - 16 - 8 * size, title, size, BLACK);
        self.canvas.fill(left - 1, top - 1, crop.width * zoom + 2, crop.height * zoom + 2, GREY);
        let every = LABEL.div_ceil(zoom).next_power_of_two();
        for along in (0..crop.width).step_by(every) {
            self.canvas.write(
                left + along * zoom,
                top - 16,
                &(crop.x + along).to_string(),
                2,
                GREY,
            );
            self.canvas.fill(left + along * zoom, top - 4, zoom, 3, GREY);
        }
        for down in (0..crop.height).step_by(every) {
            self.canvas.write(
                left - 22,
                top + down * zoom,
                &format!("{:>2}", crop.y + down),
                2,
                GREY,
            );
            self.canvas.fill(left - 4, top + down * zoom, 3, zoom, GREY);
        }
        self
    }

    fn place(&self, (x, y): Pixel) -> Pixel {
        (self.left + (x - self.crop.x) * self.zoom, self.top + (y - self.crop.y) * self.zoom)
    }

    pub fn fill(&mut self, pixel: Pixel, colour: u8) {
        let (left, top) = self.place(pixel);
        self.canvas.fill(left, top, self.zoom, self.zoom, colour);
    }

    pub fn show(&mut self, frame: &Frame, shade: u8) {
        self.crop.pixels().for_each(|(x, y)| self.fill((x, y), shade + colour(frame, x, y)));
    }

    /// Rings a rectangle in three colours, so that the ring shows on any background.
    pub fn outline(&mut self, first: Pixel, last: Pixel) {
        let corner = self.place(first);
        for (gap, colour) in [(3, WHITE), (4, MAGENTA), (5, MAGENTA), (6, MAGENTA), (7, BLACK)] {
            let (left, top) = (corner.0 - gap, corner.1 - gap);
            let width = (last.0 - first.0 + 1) * self.zoom + 2 * gap;
            let height = (last.1 - first.1 + 1) * self.zoom + 2 * gap;
            self.canvas.fill(left, top, width, 1, colour);
            self.canvas.fill(left, top + height - 1, width, 1, colour);
            self.canvas.fill(left, top, 1, height, colour);
            self.canvas.fill(left + width - 1, top, 1, height, colour);
        }
    }
}
