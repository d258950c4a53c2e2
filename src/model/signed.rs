//! The mark of the pages that gen-lean writes outside an archive, which may be inside a model's folder.
//!
//! Such a page ends with a digest of all that comes before, so one that was edited is not ours.

use crate::base::digest::sha256;

#[derive(Clone, Copy)]
pub enum Kind {
    Listing,
    Download,
}

/// Git may have converted the page's line endings, which is no edit.
pub fn holds(bytes: &[u8], kind: Kind) -> bool {
    let is_converted = |text: &str| is_signed(text.replace("\r\n", "\n").as_bytes(), kind);
    is_signed(bytes, kind) || str::from_utf8(bytes).is_ok_and(is_converted)
}

fn is_signed(bytes: &[u8], kind: Kind) -> bool {
    let length = bytes.len().saturating_sub(signature(b"", kind).len());
    let (html, end) = bytes.split_at(length);
    end == signature(html, kind).as_bytes()
}

pub fn signature(html: &[u8], kind: Kind) -> String {
    let kind = match kind {
        Kind::Listing => "listing",
        Kind::Download => "download",
    };
    format!("\n<!-- gen-lean {kind} {} -->\n", sha256(html))
}
