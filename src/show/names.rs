//! Short forms of the toolkit's file names, which hold a UUID or two. Each is also a shell pattern.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

use aho_corasick::{AhoCorasick, BuildError, MatchKind};
use regex::Regex;

static UUID: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new("(?i)([0-9a-f]{8})(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}")
        .expect("the pattern is well formed")
});

pub struct ShortNames {
    long: AhoCorasick,
    short: Vec<String>,
}

impl ShortNames {
    /// `names` are all the runs that a reader must tell apart.
    pub fn new<'a>(names: impl IntoIterator<Item = &'a String>) -> Result<Self, BuildError> {
        let names = BTreeSet::from_iter(names.into_iter().filter(|name| UUID.is_match(name)));
        let mut owners = BTreeMap::<String, usize>::new();
        for form in names.iter().flat_map(|name| forms(name)) {
            *owners.entry(form).or_default() += 1;
        }
        let shortest = |name: &&String| {
            let form = forms(name).into_iter().find(|form| owners[form] == 1);
            form.unwrap_or_else(|| (*name).clone())
        };
        let long = AhoCorasick::builder().match_kind(MatchKind::LeftmostLongest).build(&names)?;
        Ok(Self { long, short: names.iter().map(shortest).collect() })
    }

    pub fn apply(&self, text: &str) -> String {
        self.long.replace_all(text, &self.short)
    }
}

/// The start of the last UUID alone, and then the whole name with each UUID cut short.
fn forms(name: &str) -> Vec<String> {
    let parts = Vec::from_iter(name.split('/'));
    let telling = parts.iter().rposition(|part| UUID.is_match(part));
    let bare = parts.iter().enumerate().map(|(at, part)| match UUID.captures_iter(part).last() {
        Some(found) if Some(at) == telling => format!("*{}*", &found[1]),
        Some(_) => "*".to_owned(),
        None => (*part).to_owned(),
    });
    let mut forms =
        vec![Vec::from_iter(bare).join("/"), UUID.replace_all(name, "$1*").into_owned()];
    forms.dedup();
    forms
}

#[cfg(test)]
mod tests {
    use super::*;

    const CARD: &str = "0a1b2c3d-1111-4222-8333-444455556666";
    const PLAY: &str = "3f2a9c1d-aaaa-4bbb-8ccc-ddddeeeeffff";
    const OTHER: &str = "77e0b912-aaaa-4bbb-8ccc-ddddeeeeffff";

    fn shortened(names: &[String]) -> String {
        ShortNames::new(names).unwrap().apply(&names.join(":1 "))
    }

    #[test]
    fn a_name_keeps_what_tells_it_apart() {
        let names = [
            format!("{CARD}/ls20-9607627b-{PLAY}.jsonl"),
            format!("ls20-9607627b.random.80.{OTHER}.recording.jsonl"),
            format!("{CARD}/events.jsonl"),
            "win.jsonl.gz".to_owned(),
        ];
        assert_eq!(
            shortened(&names),
            "*/*3f2a9c1d*:1 *77e0b912*:1 *0a1b2c3d*/events.jsonl:1 win.jsonl.gz"
        );
    }

    #[test]
    fn two_files_of_one_play_never_get_one_name() {
        let names = [format!("ls20-{PLAY}.jsonl"), format!("ls20-{PLAY}.jsonl.gz")];
        assert_eq!(shortened(&names), "ls20-3f2a9c1d*.jsonl:1 ls20-3f2a9c1d*.jsonl.gz");
        let names = [format!("{PLAY}.jsonl"), format!("{}0.jsonl", &PLAY[..35])];
        assert_eq!(shortened(&names), names.join(":1 "));
    }
}
