//! Many screens in one picture, in reading order.

use std::collections::VecDeque;

use anyhow::Result;

use super::canvas::Canvas;
use super::panel::Panel;
use super::{LEFT, WHITE};
use crate::play::Frame;
use crate::play::pixels::{Pixel, Rect};

const TOP: usize = 40;
const MARGIN: usize = 8;
/// The width of a letter of a title.
const LETTER: usize = 8;
const LARGEST_ZOOM: usize = 20;

pub struct Sheet {
    crop: Rect,
    cells: VecDeque<Cell>,
    dropped: usize,
}

struct Cell {
    title: String,
    /// The frame of a missing one stays empty.
    screen: Option<Frame>,
    click: Option<Pixel>,
}

impl Default for Sheet {
    fn default() -> Self {
        Self::cropped(Rect::SCREEN)
    }
}

impl Sheet {
    /// This many make a picture of about 4,000 pixels a side.
    pub const MOST_SCREENS: usize = 324;

    pub fn cropped(crop: Rect) -> Self {
        Self { crop, cells: VecDeque::new(), dropped: 0 }
    }

    pub fn add(&mut self, title: String, screen: Option<Frame>) {
        self.push(Cell { title, screen, click: None });
    }

    /// Rings the click that led to the screen.
    pub fn add_clicked(&mut self, title: String, click: Option<Pixel>, screen: Frame) {
        self.push(Cell { title, screen: Some(screen), click });
    }

    fn push(&mut self, cell: Cell) {
        if self.cells.len() == Self::MOST_SCREENS {
            self.cells.pop_front();
            self.dropped += 1;
        }
        self.cells.push_back(cell);
    }

    pub fn warning(&self) -> Option<String> {
        let (most, all) = (Self::MOST_SCREENS, self.dropped + Self::MOST_SCREENS);
        (self.dropped > 0).then(|| format!("the picture has the last {most} of {all} screens"))
    }

    pub fn png(&self) -> Result<Vec<u8>> {
        let (crop, count) = (self.crop, self.cells.len().max(1));
        let side = match count {
            1 => 768,
            2..=6 => 384,
            7..=20 => 256,
            _ => 192,
        };
        let zoom = (side / crop.width.max(crop.height)).min(LARGEST_ZOOM);
        let title = self.cells.iter().map(|cell| cell.title.len() * LETTER).max().unwrap_or(0);
        let cell = (LEFT + title.max(crop.width * zoom), TOP + crop.height * zoom + MARGIN);
        // As near to a square as whole cells allow.
        let columns = ((count * cell.1).div_ceil(cell.0).saturating_sub(1).isqrt() + 1).min(count);
        let mut canvas = Canvas::new(columns * cell.0 + MARGIN, count.div_ceil(columns) * cell.1);
        for (at, Cell { title, screen, click }) in self.cells.iter().enumerate() {
            let (left, top) = (at % columns * cell.0 + LEFT, at / columns * cell.1 + TOP);
            let mut panel = Panel { canvas: &mut canvas, left, top, crop, zoom }.framed(title, 2);
            match screen {
                Some(screen) => panel.show(screen, 0),
                None => crop.pixels().for_each(|pixel| panel.fill(pixel, WHITE)),
            }
            if let Some(click) = click.filter(|&click| crop.has(click)) {
                panel.outline(click, click);
            }
        }
        canvas.png()
    }
}
