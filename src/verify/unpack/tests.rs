//! Tar files as tools write them, and as they must not be. `tests/cli/zips.rs` has the zips.

use std::io::Write;

use ::tar::{EntryType, Header};
use flate2::write::GzEncoder;

use super::*;
use crate::lean::Limits;

/// The header states `size`, whatever follows it.
fn stating(kind: EntryType, name: &str, size: u64) -> Vec<u8> {
    let mut header = Header::new_ustar();
    header.as_old_mut().name[..name.len()].copy_from_slice(name.as_bytes());
    header.set_entry_type(kind);
    header.set_size(size);
    header.set_cksum();
    header.as_bytes().to_vec()
}

fn entry(kind: EntryType, name: &str, content: &[u8]) -> Vec<u8> {
    let mut bytes = [&stating(kind, name, content.len() as u64), content].concat();
    bytes.resize(bytes.len().next_multiple_of(512), 0);
    bytes
}

fn file(name: &str) -> Vec<u8> {
    entry(EntryType::Regular, name, b"text")
}

fn pax(kind: EntryType, pairs: &[&str]) -> Vec<u8> {
    let records = pairs.iter().map(|pair| format!("{:05} {pair}\n", pair.len() + 7));
    entry(kind, "PaxHeader/a", String::from_iter(records).as_bytes())
}

fn tarred(entries: &[Vec<u8>]) -> Vec<u8> {
    [entries.concat(), vec![0; 1024]].concat()
}

fn gzipped(bytes: &[u8]) -> Vec<u8> {
    let mut packed = GzEncoder::new(Vec::new(), flate2::Compression::fast());
    packed.write_all(bytes).unwrap();
    packed.finish().unwrap()
}

fn unpacked(bytes: &[u8]) -> Result<Option<Files>> {
    read(bytes, "got", &Budget::new(Limits::default()))
}

#[track_caller]
fn assert_refused(bytes: &[u8], reason: &str) {
    match unpacked(bytes) {
        Err(Stop::Invalid(said)) => {
            assert!(said.starts_with("got: ") && said.contains(reason), "{said}");
        }
        other => panic!("{other:?}"),
    }
}

#[test]
fn what_macos_git_and_gnu_tar_add_is_understood() {
    let attribute = "SCHILY.xattr.com.apple.quarantine=\u{1}\n13 path=evil\n";
    let tar = tarred(&[
        pax(EntryType::XGlobalHeader, &["comment=e498dd3"]),
        entry(EntryType::Directory, "./", b""),
        entry(EntryType::Directory, "./a", b""),
        file("./a/._b"),
        pax(EntryType::XHeader, &["path=a/e\u{301}", attribute, "size=4"]),
        file("a/e?"),
        entry(EntryType::GNULongName, "././@LongLink", b"a/long\0"),
        file("a/lo"),
        file("./a/b"),
    ]);
    let expected = ["a/b", "a/e\u{301}", "a/long"].map(|name| (name.into(), b"text".into()));
    for bytes in [gzipped(&tar), tar] {
        assert_eq!(unpacked(&bytes).unwrap(), Some(Files::from(expected.clone())));
    }
}

#[test]
fn names_and_links_are_held_to_the_rules_of_a_zip() {
    let named = |name: &str| [pax(EntryType::XHeader, &[&format!("path={name}")]), file("fine")];
    for (name, reason) in [
        ("a/../../escaped", "leads out of the archive"),
        ("", "an empty name"),
        ("/escaped", "is an absolute name"),
        ("a\0/.git", "has a control character"),
        ("a\\b", "has a backslash"),
        (&"a/".repeat(40)[..79], "folders deep"),
        (&"a".repeat(4097), "more than 4096 bytes"),
        ("./\u{e9}", "repeats the name"),
        ("E\u{301}", "repeats the name"),
        ("\u{e9}/b", "cannot be unpacked"),
    ] {
        assert_refused(&tarred(&[file("\u{e9}"), named(name).concat()]), reason);
    }
    for kind in [EntryType::Symlink, EntryType::Link, EntryType::Fifo, EntryType::GNUSparse] {
        assert_refused(&tarred(&[entry(kind, "a", b"")]), "\"a\" is a link or a special file");
    }
}

#[test]
fn entries_that_other_tools_read_otherwise_are_refused() {
    let local = |pairs: &[&str]| pax(EntryType::XHeader, pairs);
    let long = entry(EntryType::GNULongName, "././@LongLink", b"c\0");
    let mut prefixed = Header::new_gnu();
    prefixed.set_path("b").unwrap();
    prefixed.set_size(0);
    prefixed.as_gnu_mut().unwrap().atime[0] = b'c';
    prefixed.set_cksum();
    for (before, reason) in [
        (prefixed.as_bytes().to_vec(), "\"b\" has two names"),
        (local(&["path=b", "path=c"]), "two names"),
        ([local(&["path=b"]), long].concat(), "two headers"),
        (local(&["size=0"]), "\"a\" has two sizes"),
        (local(&["GNU.sparse.name=b"]), "sparse file"),
        (entry(EntryType::XHeader, "x", b"0 path=b\n"), "damaged"),
        (pax(EntryType::XGlobalHeader, &["path=b"]), "global header"),
        (entry(EntryType::Directory, "b", &file("hidden")), "\"b\" has two sizes"),
        (file("b/"), "\"b/\" has two sizes"),
        (tarred(&[file("b")]), "data follows the last file"),
    ] {
        assert_refused(&tarred(&[before, file("a")]), reason);
    }
}

#[test]
fn a_tar_file_past_the_limits_is_refused_before_it_is_unpacked() {
    for kind in [EntryType::Regular, EntryType::XHeader, EntryType::GNULongName] {
        assert_refused(&gzipped(&stating(kind, "a", 2 << 30)), "more than the limit of 1024 MB");
    }
    let many = entry(EntryType::Directory, "a", b"").repeat(20_001);
    assert_refused(&many, "20001 entries, and the limit is 20000");

    let small = Budget::new(Limits { memory_mb: 500, ..Limits::default() });
    let large = read(&stating(EntryType::Regular, "a", 1 << 29), "got", &small);
    assert!(matches!(&large, Err(Stop::Unchecked(why)) if why.contains("--memory")), "{large:?}");
}

#[test]
fn a_cut_off_or_damaged_download_says_so() {
    let tar = tarred(&[file("a"), file("b")]);
    for length in [300, 514, 1024, 2048] {
        assert_refused(&tar[..length], "cut off");
    }
    let mut packed = gzipped(&tar);
    for length in 1..packed.len() {
        assert_refused(&packed[..length], "cut off");
    }
    let checksum = packed.len() - 8;
    packed[checksum] ^= 1;
    assert_refused(&packed, "damaged");
    assert_refused(&gzipped(b"{}"), "is no tar file");
}
