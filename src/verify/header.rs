//! The comment that opens a sealed file. Its digests make the one hash cover every input.

use std::collections::BTreeMap;
use std::io::Read;

use anyhow::{Result, ensure};
use flate2::read::MultiGzDecoder;

use super::download::Archive;
use super::{hashes, rejected};
use crate::archive::SEALED;
use crate::digest;
use crate::seal::{FORMAT, syntax};

const OPENING: &str = "-- gen-lean format ";
const SOURCE: &str = "the header of formal/Game.lean";
/// About 300,000 steps.
const MAX_RUNS_MB: u64 = 4096;

/// Whether the file says that it is ours. A format that this release cannot read is an error.
pub fn is_ours(sealed: &[u8]) -> Result<bool> {
    let sealed = sealed.strip_prefix("\u{feff}".as_bytes()).unwrap_or(sealed);
    let Some(rest) = sealed.strip_prefix(OPENING.as_bytes()) else {
        return Ok(false);
    };
    let digits = rest.iter().take_while(|byte| byte.is_ascii_digit()).count();
    let format = String::from_utf8_lossy(&rest[..digits]).parse::<u64>();
    let Some(format) = format.ok().filter(|format| *format > 0) else {
        return Err(rejected(format!(
            "{SEALED}:1: the header has no format number"
        )));
    };
    ensure!(
        format <= FORMAT.into(),
        "this archive has format {format}, and this release reads formats up to {FORMAT}; \
         upgrade gen-lean"
    );
    Ok(true)
}

/// Parts the header's lines, which are all comments, from what follows them.
pub fn split(sealed: &str) -> (&str, &str) {
    let lines = sealed.split_inclusive('\n');
    let header = lines.take_while(|line| line.starts_with("--"));
    sealed.split_at(header.map(str::len).sum())
}

/// Requires that the header lists exactly the files of `model/` and `runs/`, as they are now.
pub fn check_inputs(archive: &Archive, header: &str) -> Result<()> {
    let mut listed = BTreeMap::new();
    let entries = header.lines().filter_map(|line| {
        let (digest, quoted) = line.strip_prefix("-- ")?.split_once("  ")?;
        hashes::is_digest(digest).then_some((quoted, digest))
    });
    for (quoted, digest) in entries {
        if listed.insert(quoted, digest).is_some() {
            return Err(rejected(format!("{SOURCE} lists {quoted} twice")));
        }
    }
    let mut allowance = MAX_RUNS_MB << 20;
    for path in archive.files_in("model").chain(archive.files_in("runs")) {
        let Some(expected) = listed.remove(syntax::string(path).as_str()) else {
            return Err(rejected(format!(
                "{path} is in the archive, but not in {SOURCE}"
            )));
        };
        let bytes = archive.read(path)?;
        if path.starts_with("runs/") && bytes.starts_with(&[0x1f, 0x8b]) {
            let mut unpacked = MultiGzDecoder::new(&bytes[..]).take(allowance);
            let found = digest::of_reader(&mut unpacked)
                .map_err(|error| rejected(format!("{path} is damaged: {error}")))?;
            allowance = unpacked.limit();
            ensure!(
                allowance > 0,
                "runs/ unpacks to more than the limit of {MAX_RUNS_MB} MB"
            );
            if found != expected {
                return Err(hashes::mismatch(path, &found, expected, SOURCE, ""));
            }
        } else {
            hashes::compare(path, &bytes, expected, SOURCE)?;
        }
    }
    match listed.keys().next() {
        Some(quoted) => Err(rejected(format!(
            "{SOURCE} lists {quoted}, which the archive lacks"
        ))),
        None => Ok(()),
    }
}
