//! Many screens in one picture, in reading order.

use std::collections::VecDeque;

use anyhow::Result;

use super::canvas::Canvas;
use super::{BLACK, GREY};
use crate::play::Frame;
use crate::play::pixels::{colour, every_pixel};

/// This many make a picture of about 4,000 pixels a side.
const MOST_SCREENS: usize = 324;
const ZOOM: usize = 3;
const SIDE: usize = Frame::SIDE * ZOOM;
const MARGIN: usize = 12;
const TITLE: usize = 16;
const CELL: (usize, usize) = (SIDE + MARGIN, TITLE + SIDE + MARGIN);

#[derive(Default)]
pub struct Sheet {
    /// Each with its title. The frame of a missing one stays empty.
    screens: VecDeque<(String, Option<Frame>)>,
    dropped: usize,
}

impl Sheet {
    pub fn add(&mut self, title: String, screen: Option<Frame>) {
        if self.screens.len() == MOST_SCREENS {
            self.screens.pop_front();
            self.dropped += 1;
        }
        self.screens.push_back((title, screen));
    }

    pub fn warning(&self) -> Option<String> {
        let all = self.dropped + MOST_SCREENS;
        (self.dropped > 0)
            .then(|| format!("the picture has the last {MOST_SCREENS} of {all} screens"))
    }

    pub fn png(&self) -> Result<Vec<u8>> {
        let count = self.screens.len().max(1);
        let columns = ((count - 1).isqrt() + 1).max(count.min(5));
        let mut canvas =
            Canvas::new(MARGIN + columns * CELL.0, MARGIN + count.div_ceil(columns) * CELL.1);
        for (at, (title, screen)) in self.screens.iter().enumerate() {
            let (left, top) =
                (MARGIN + at % columns * CELL.0, MARGIN + at / columns * CELL.1 + TITLE);
            canvas.write(left, top - TITLE, title, 2, BLACK);
            canvas.fill(left - 1, top - 1, SIDE + 2, SIDE + 2, GREY);
            for (x, y) in every_pixel() {
                let shade = screen.as_ref().map_or(super::WHITE, |screen| colour(screen, x, y));
                canvas.fill(left + x * ZOOM, top + y * ZOOM, ZOOM, ZOOM, shade);
            }
        }
        canvas.png()
    }
}
