//! The reader's hash and `SHA256SUMS`. They show that files are as sealed, and nothing more.

use std::collections::HashSet;

use super::{Files, SUMS, file};
use crate::base::digest::sha256;
use crate::base::{Result, reject};
use crate::lean::Budget;

const CONVERTED: &str = "\nOnly its line endings have changed, as git or an editor can do on \
    Windows. Get the file again, unconverted.";

pub fn is_digest(word: &str) -> bool {
    word.len() == 64 && word.bytes().all(|byte| byte.is_ascii_hexdigit())
}

/// The digest and the path in a line of `SHA256SUMS`.
pub fn entry(line: &str) -> Option<(&str, &str)> {
    let (digest, rest) = line.split_once(' ').filter(|(digest, _)| is_digest(digest))?;
    let path = rest.strip_prefix([' ', '*'])?;
    Some((digest, path.strip_prefix("./").unwrap_or(path)))
}

/// `source` says who expects the digest, as in "SHA256SUMS".
pub fn compare(
    name: &str,
    bytes: &[u8],
    expected: &str,
    source: &str,
    budget: &Budget,
) -> Result<()> {
    budget.afford(0)?;
    let found = sha256(bytes);
    if found == expected {
        return Ok(());
    }
    budget.afford(4 * bytes.len() as u64)?;
    let unix = str::from_utf8(bytes).unwrap_or_default().replace("\r\n", "\n");
    let is_expected = |text: &str| sha256(text.as_bytes()) == expected;
    let is_converted = is_expected(&unix) || is_expected(&unix.replace('\n', "\r\n"));
    let hint = if !unix.is_empty() && is_converted { CONVERTED } else { "" };
    reject!("{name} does not match {source}\nexpected {expected}\nfound    {found}{hint}")
}

/// Checks every file that `SHA256SUMS` lists, and returns their paths.
pub fn check<'a>(files: &'a Files, budget: &Budget) -> Result<HashSet<&'a str>> {
    let mut listed = HashSet::new();
    let text = str::from_utf8(file(files, SUMS)?).unwrap_or("?");
    for (number, line) in (1_u64..).zip(text.lines()).filter(|(_, line)| !line.is_empty()) {
        let Some((digest, path)) = entry(line) else {
            reject!("{SUMS}:{number}: this is not a SHA-256 and a path");
        };
        if !listed.insert(path) {
            reject!("{SUMS}:{number}: this path is listed twice");
        }
        compare(path, file(files, path)?, &digest.to_ascii_lowercase(), SUMS, budget)?;
    }
    Ok(listed)
}
