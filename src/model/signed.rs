//! The mark of the pages that gen-lean writes outside an archive, which may be inside a model's folder.
//!
//! Such a page ends with a digest of all that comes before, so one that was edited is not ours.

use crate::base::digest::sha256;

#[derive(Clone, Copy)]
pub enum Kind {
    Listing,
    Download,
}

pub fn holds(bytes: &[u8], kind: Kind) -> bool {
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
