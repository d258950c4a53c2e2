//! One screen.

use std::sync::Arc;

/// 64 rows of 64 colours, each below 16. Cloning is cheap.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Frame(Arc<[u8; Frame::PIXELS]>);

impl Frame {
    pub const SIDE: usize = 64;
    pub const PIXELS: usize = Self::SIDE * Self::SIDE;

    /// Returns `None` unless there are 4,096 colours, all below 16.
    pub fn from_pixels(pixels: &[u8]) -> Option<Self> {
        let pixels: [u8; Self::PIXELS] = pixels.try_into().ok()?;
        pixels.iter().all(|&colour| colour < 16).then(|| Self(Arc::new(pixels)))
    }

    /// The frame that Lean holds as this number.
    pub fn numbered(number: usize) -> Self {
        let mut pixels = [0; Self::PIXELS];
        for (pair, byte) in pixels.chunks_mut(2).zip(number.to_le_bytes()) {
            pair.copy_from_slice(&[byte % 16, byte / 16]);
        }
        Self(Arc::new(pixels))
    }

    /// What ties a parser's reading to this screen.
    pub fn digest(&self) -> String {
        crate::base::digest::sha256(self.pixels())[..16].to_owned()
    }

    /// The colours, row by row from the top left.
    pub fn pixels(&self) -> &[u8; Self::PIXELS] {
        &self.0
    }
}
