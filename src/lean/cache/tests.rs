use std::time::{Duration, SystemTime};

use super::*;
use crate::base::bail;
use crate::lean::stops::trim::Bounds;

fn number(cache: &Cache, key: &str, fresh: u32) -> u32 {
    cache.json(&[key.as_bytes()], || Ok(fresh)).unwrap()
}

#[test]
fn a_value_is_kept_by_key_and_version_and_an_error_is_not() {
    let folder = Scratch::new().unwrap();
    let cache = Cache::at(folder.path());
    assert!(cache.json::<u32>(&[b"a"], || bail!("no")).is_err());
    assert_eq!(number(&cache, "a", 1), 1);
    assert_eq!(number(&Cache::at(folder.path()), "a", 2), 1);
    assert_eq!(number(&cache, "b", 3), 3);
    assert_eq!(number(&cache.keyed_by("another Lean"), "a", 4), 4);
}

#[test]
fn a_record_that_was_edited_or_belongs_to_another_key_is_made_again() {
    let folder = Scratch::new().unwrap();
    let cache = Cache::at(folder.path());
    let record = |key: &[u8]| folder.path().join(cache.key(&[key])).join("record");
    number(&cache, "a", 1);
    number(&cache, "b", 2);
    let text = fs::read_to_string(record(b"a")).unwrap();
    fs::write(record(b"a"), text.replace(":1}", ":7}")).unwrap();
    fs::write(record(b"b"), text).unwrap();
    assert_eq!((number(&cache, "a", 3), number(&cache, "b", 4)), (3, 4));
    assert_eq!(number(&cache, "a", 5), 3);
}

#[test]
fn a_cache_that_cannot_be_made_is_replaced_by_a_temporary_one() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let cache = Cache::at(&file.path().join("cache"));
    assert_eq!((number(&cache, "a", 1), number(&cache, "a", 2)), (1, 1));
    let folder = cache.root.as_ref().unwrap().path.clone();
    drop(cache);
    assert!(!folder.exists());
}

#[test]
fn trimming_removes_the_least_recently_used_but_none_in_use() {
    let folder = Scratch::new().unwrap();
    let cache = Cache::at(folder.path());
    let keys = ["held", "read again", "stale", "new"];
    let path = |key: &str| folder.path().join(cache.key(&[key.as_bytes()]));
    let files = [("file".to_owned(), vec![0; 1000])];
    let mut entries = keys.map(|key| cache.store(&[key.as_bytes()], &0, &files).ok());
    entries[1..].fill_with(|| None);
    for (seconds, key) in (0..).zip(keys) {
        let used = SystemTime::UNIX_EPOCH + Duration::from_secs(seconds);
        fs::File::open(path(key)).unwrap().set_modified(used).unwrap();
    }
    assert_eq!(number(&cache, "read again", 1), 0);
    fs::create_dir(folder.path().join("notes")).unwrap();

    // A child that another test is just starting holds a copy of our locks for a moment.
    drop(crate::lean::interrupt::groups());
    let bounds = Bounds { bytes: 2500, entries: 9 };
    trim::trim(folder.path(), &bounds);
    assert_eq!(keys.map(|key| path(key).exists()), [true, true, false, true]);
    trim::trim(folder.path(), &Bounds { entries: 1, ..bounds });
    assert_eq!(keys.map(|key| path(key).exists()), [true, true, false, false]);
    assert!(folder.path().join("notes").exists());
}
