//! A picture in the game's colours.

use anyhow::Result;

use super::font;

/// The red, green and blue of ARC-AGI-3's 16 colours.
pub const PALETTE: [[u8; 3]; 16] = [
    [0xFF, 0xFF, 0xFF],
    [0xCC, 0xCC, 0xCC],
    [0x99, 0x99, 0x99],
    [0x66, 0x66, 0x66],
    [0x33, 0x33, 0x33],
    [0x00, 0x00, 0x00],
    [0xE5, 0x3A, 0xA3],
    [0xFF, 0x7B, 0xCC],
    [0xF9, 0x3C, 0x31],
    [0x1E, 0x93, 0xFF],
    [0x88, 0xD8, 0xF1],
    [0xFF, 0xDC, 0x00],
    [0xFF, 0x85, 0x1B],
    [0x92, 0x12, 0x31],
    [0x4F, 0xCC, 0x30],
    [0xA3, 0x56, 0xD6],
];

/// Added to a colour, this gives a pale version of it.
pub const DIMMED: u8 = 16;

pub struct Canvas {
    width: usize,
    colours: Vec<u8>,
}

impl Canvas {
    pub fn new(width: usize, height: usize) -> Self {
        Self { width, colours: vec![0; width * height] }
    }

    pub fn fill(&mut self, left: usize, top: usize, width: usize, height: usize, colour: u8) {
        for row in self.colours.chunks_mut(self.width).skip(top).take(height) {
            row[left.min(self.width)..(left + width).min(self.width)].fill(colour);
        }
    }

    pub fn write(&mut self, left: usize, top: usize, text: &str, size: usize, colour: u8) {
        for (place, letter) in text.chars().enumerate() {
            for (x, y) in font::dots(letter) {
                self.fill(left + (4 * place + x) * size, top + y * size, size, size, colour);
            }
        }
    }

    pub fn png(&self) -> Result<Vec<u8>> {
        let mut file = Vec::new();
        let height = self.colours.len() / self.width;
        let mut encoder = png::Encoder::new(&mut file, self.width.try_into()?, height.try_into()?);
        let bright = PALETTE.as_flattened();
        let dimmed = bright.iter().map(|level| 192 + level / 4);
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_palette(Vec::from_iter(bright.iter().copied().chain(dimmed)));
        encoder.write_header()?.write_image_data(&self.colours)?;
        Ok(file)
    }
}
