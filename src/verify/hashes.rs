//! The reader's hash and `SHA256SUMS`. They show that files are as sealed, and nothing more.

use std::collections::BTreeMap;

use anyhow::{Result, bail};

use super::download::Archive;
use super::rejected;
use crate::archive::SUMS;
use crate::digest::sha256;
use crate::toolchain::interrupt;

const SEALED_FOLDERS: [&str; 4] = ["formal", "lean", "model", "runs"];
/// What the published recipe and Lake leave in the sealed folders.
const LEFT_BY_CHECKING: [&str; 2] = ["formal/Check.lean", "lean/lake-manifest.json"];

pub fn is_digest(word: &str) -> bool {
    word.len() == 64 && word.bytes().all(|byte| byte.is_ascii_hexdigit())
}

/// Finds the digest in what a reader pasted: alone, or in a line that a checksum tool printed.
pub fn pasted(text: &str) -> Result<String> {
    let mut words = text.split(|c: char| !c.is_ascii_alphanumeric());
    match words.find(|word| is_digest(word)) {
        Some(digest) => Ok(digest.to_ascii_lowercase()),
        None => bail!("a SHA-256 is 64 hexadecimal digits"),
    }
}

/// `source` says who expects the digest, as in "SHA256SUMS".
pub fn compare(name: &str, bytes: &[u8], expected: &str, source: &str) -> Result<()> {
    let found = sha256(bytes);
    if found == expected {
        return Ok(());
    }
    let hint = if differs_in_line_endings(bytes, expected) {
        "\nOnly its line endings have changed, as git or an editor can do on Windows. \
         Get the file again, unconverted."
    } else {
        ""
    };
    Err(mismatch(name, &found, expected, source, hint))
}

pub fn mismatch(
    name: &str,
    found: &str,
    expected: &str,
    source: &str,
    hint: &str,
) -> anyhow::Error {
    rejected(format!(
        "{name} does not match {source}\nexpected {expected}\nfound    {found}{hint}"
    ))
}

fn differs_in_line_endings(bytes: &[u8], expected: &str) -> bool {
    let Ok(text) = str::from_utf8(bytes) else {
        return false;
    };
    let unix = text.replace("\r\n", "\n");
    let windows = unix.replace('\n', "\r\n");
    [unix, windows]
        .iter()
        .any(|text| sha256(text.as_bytes()) == expected)
}

/// Checks every file that `SHA256SUMS` lists, and returns the list.
pub fn check_listed(archive: &Archive) -> Result<BTreeMap<String, String>> {
    let sums = parse(&String::from_utf8_lossy(&archive.read(SUMS)?))?;
    for (path, digest) in &sums {
        interrupt::check()?;
        compare(path, &archive.read(path)?, digest, SUMS)?;
    }
    Ok(sums)
}

/// Refuses a file that was slipped into one of the sealed folders.
pub fn check_unlisted(archive: &Archive, sums: &BTreeMap<String, String>) -> Result<()> {
    let mut sealed = (SEALED_FOLDERS.iter()).flat_map(|folder| archive.files_in(folder));
    match sealed.find(|path| !sums.contains_key(*path) && !is_left_by_checking(path)) {
        Some(path) => Err(rejected(format!(
            "{path} is in the archive, but not in {SUMS}"
        ))),
        None => Ok(()),
    }
}

pub fn is_left_by_checking(path: &str) -> bool {
    LEFT_BY_CHECKING.contains(&path)
}

fn parse(text: &str) -> Result<BTreeMap<String, String>> {
    let mut sums = BTreeMap::new();
    for (number, line) in (1..).zip(text.lines()).filter(|(_, line)| !line.is_empty()) {
        let fault = |cause: &str| rejected(format!("{SUMS}:{number}: {cause}"));
        let (digest, path) = (line.split_once(' '))
            .and_then(|(digest, rest)| Some((digest, rest.strip_prefix([' ', '*'])?)))
            .filter(|(digest, _)| is_digest(digest))
            .ok_or_else(|| fault("this is not a SHA-256 and a path"))?;
        let path = path.strip_prefix("./").unwrap_or(path).to_owned();
        if sums.insert(path, digest.to_ascii_lowercase()).is_some() {
            return Err(fault("this path is listed twice"));
        }
    }
    Ok(sums)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_digest_is_found_however_it_was_pasted() {
        let digest = sha256(b"");
        for text in [
            digest.to_uppercase(),
            format!(" {digest}  formal/Game.lean\n"),
            format!("\\{digest} *formal\\\\Game.lean"),
            format!("SHA256 (Game.lean) = {digest}"),
            format!("sha256:{digest}"),
        ] {
            assert_eq!(pasted(&text).unwrap(), digest);
        }
        for text in ["", &digest[1..], &format!("{digest}0")] {
            assert!(pasted(text).is_err());
        }
    }

    #[test]
    fn a_bad_line_of_the_list_is_named() {
        let line = format!("{}  a\n", sha256(b""));
        let error = |text: &str| parse(text).unwrap_err().to_string();
        assert!(error(&line.repeat(2)).starts_with("SHA256SUMS:2: this path is listed twice"));
        assert!(error(&(line + "junk  b")).starts_with("SHA256SUMS:2: this is not"));
    }
}
