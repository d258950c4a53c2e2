//! SHA-256 digests, in lower-case hexadecimal.

use std::io::{self, Read};

use sha2::{Digest, Sha256};

use super::Result;

pub fn sha256(bytes: &[u8]) -> String {
    hex::encode(Sha256::digest(bytes))
}

/// The digest of a stream that may be too large to hold. `go_on` can stop the work.
pub fn of_reader(
    reader: &mut impl Read,
    go_on: impl Fn() -> Result<()>,
) -> Result<io::Result<String>> {
    let (mut hasher, mut buffer) = (Sha256::new(), [0; 16 << 10]);
    loop {
        go_on()?;
        match reader.read(&mut buffer) {
            Ok(0) => return Ok(Ok(hex::encode(hasher.finalize()))),
            Ok(count) => hasher.update(&buffer[..count]),
            Err(error) => return Ok(Err(error)),
        }
    }
}

/// One digest of several parts. Lengths are hashed too, so that `ab`, `c` differs from `a`, `bc`.
pub fn of_parts<'a>(parts: impl IntoIterator<Item = &'a [u8]>) -> String {
    let mut hasher = Sha256::new();
    for part in parts {
        hasher.update((part.len() as u64).to_le_bytes());
        hasher.update(part);
    }
    hex::encode(hasher.finalize())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn matches_the_standard_test_vector() {
        assert_eq!(
            sha256(b"abc"),
            "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"
        );
    }

    #[test]
    fn the_cut_between_parts_matters() {
        assert_ne!(of_parts([&b"ab"[..], b"c"]), of_parts([&b"a"[..], b"bc"]));
    }
}
