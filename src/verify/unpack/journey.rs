//! Undoes what a journey between systems does to the names of an archive's files.

use std::collections::{BTreeSet, HashMap};

use unicode_normalization::UnicodeNormalization;

use crate::base::Result;
use crate::format::{Files, MAX_ENTRIES, SUMS, sums};
use crate::lean::Budget;

/// Drops unlisted download marks, and spells each name as `SHA256SUMS` does. That list is not
/// believed: whatever is left must then match the sealed header, name for name.
pub fn restore(files: &mut Files, budget: &Budget) -> Result<()> {
    let text = files.get(SUMS).and_then(|bytes| str::from_utf8(bytes).ok()).unwrap_or_default();
    let mut listed = BTreeSet::new();
    for line in text.lines().filter(|line| !line.is_empty()).take(MAX_ENTRIES) {
        budget.afford(8 * line.len() as u64)?;
        listed.extend(sums::entry(line).map(|(_, path)| path.to_owned()));
    }
    respell(files, &listed);
    // Earlier releases sealed the marks in a model's folder.
    files.retain(|path, _| !is_download_mark(path) || listed.contains(path));
    Ok(())
}

/// Gives each wanted name that is missing to a file that is not wanted and differs only in how its
/// accents are encoded. No file is lost, so of two such twins one stays to be refused.
pub fn respell(files: &mut Files, wanted: &BTreeSet<String>) {
    let spare = files.keys().filter(|path| !wanted.contains(*path));
    let mut spare = HashMap::<_, _>::from_iter(spare.map(|path| (composed(path), path.clone())));
    for name in wanted {
        if !files.contains_key(name)
            && let Some(bytes) = spare.remove(&composed(name)).and_then(|path| files.remove(&path))
        {
            files.insert(name.clone(), bytes);
        }
    }
}

/// The spelling that `é` shares with `e` and a combining accent, which is how macOS stores it.
pub fn composed(name: &str) -> String {
    name.nfc().collect()
}

/// Windows notes where a file came from in a stream, of which WSL makes a file. Seen from Windows
/// again, its colon is U+F03A.
pub fn is_download_mark(path: &str) -> bool {
    path.strip_suffix("Zone.Identifier").is_some_and(|file| file.ends_with([':', '\u{f03a}']))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::digest::sha256;
    use crate::lean::Limits;

    const WHOLE: &str = "model/\u{e9}t\u{e9}";
    const SPLIT: &str = "model/e\u{301}te\u{301}";
    const MIXED: &str = "model/\u{e9}te\u{301}";

    /// Each name that is left, with the name that its file had.
    fn restored(listed: &[&str], present: &[&str]) -> Vec<[String; 2]> {
        let sums = listed.iter().map(|path| format!("{}  {path}\n", sha256(b"")));
        let mut files = Files::from_iter(present.iter().map(|&path| (path.into(), path.into())));
        files.insert(SUMS.into(), String::from_iter(sums).into());
        restore(&mut files, &Budget::new(Limits::default())).unwrap();
        files.remove(SUMS);
        files.into_iter().map(|(path, was)| [path, String::from_utf8(was).unwrap()]).collect()
    }

    #[test]
    fn a_name_is_spelled_as_it_is_listed() {
        assert_eq!(restored(&[WHOLE], &[SPLIT]), [[WHOLE, SPLIT]]);
        assert_eq!(restored(&[SPLIT], &[WHOLE]), [[SPLIT, WHOLE]]);
        assert_eq!(restored(&["model/ete"], &[SPLIT]), [[SPLIT, SPLIT]]);
    }

    #[test]
    fn twins_neither_merge_nor_stand_in_for_each_other() {
        let both = [[SPLIT, SPLIT], [WHOLE, WHOLE]];
        assert_eq!(restored(&[WHOLE], &[WHOLE, SPLIT]), both);
        assert_eq!(restored(&[WHOLE, SPLIT], &[WHOLE, SPLIT]), both);
        assert_eq!(restored(&[WHOLE, SPLIT], &[SPLIT]), [[SPLIT, SPLIT]]);
        assert_eq!(restored(&[MIXED], &[WHOLE, SPLIT]), [[SPLIT, SPLIT], [MIXED, WHOLE]]);
    }

    #[test]
    fn only_an_unlisted_file_with_the_very_name_of_a_mark_is_dropped() {
        let marks = ["model/a:Zone.Identifier", "model/a\u{f03a}Zone.Identifier"];
        assert_eq!(restored(&marks[..1], &marks), [[marks[0]; 2]]);
        for kept in ["a:Zone.Identifier/B.lean", "a:Zone.Identifier.lean", "aZone.Identifier"] {
            assert_eq!(restored(&[], &[kept]), [[kept; 2]]);
        }
    }
}
