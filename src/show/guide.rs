//! The manual, which is inside the binary, as `gen-lean guide` prints it.

use std::sync::LazyLock;

use anyhow::Context;
use include_dir::{Dir, include_dir};
use regex::{Captures, Regex};

use crate::base::{Result, bail};
use crate::model::closest;

static DOCS: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/docs");

static LINK: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"!?\[([^\]\[]+)\]\(([^()#\s]*)(?:#[\w-]+)?\)").expect("the pattern is well formed")
});

/// What follows `guide` on the one page: a topic, from one heading up to another.
const EXTRACTS: [(&str, &str, &str); 4] = [
    ("models", "## The contract", "## Unfinished models"),
    ("library", "## Screens and colours", "## `import GenLean.Regions`"),
    ("kit", "## Directions and points", "## Lemmas"),
    ("kit-shapes", "## Turns, discs and outlines", "## Modules to import by name"),
];

/// Sorted.
pub fn topics() -> Vec<&'static str> {
    let paths = DOCS.files().filter_map(|file| file.path().to_str());
    let mut topics = Vec::from_iter(paths.filter_map(|path| path.strip_suffix(".md")));
    topics.retain(|&topic| topic != "guide");
    topics.sort_unstable();
    topics
}

/// All that is needed to model a game.
pub fn one_page() -> Result<String> {
    let mut text = format!("{}\n", source("guide")?);
    for (topic, from, until) in EXTRACTS {
        let page = source(topic)?;
        let extract =
            page.find(from).zip(page.find(until)).and_then(|(from, until)| page.get(from..until));
        text += extract.with_context(|| format!("the manual has no section `{from}`"))?;
    }
    let titled = |topic| {
        let title = source(topic)?.lines().next().unwrap_or_default().trim_start_matches("# ");
        Ok(format!("- {topic}: {title}\n"))
    };
    let topics: String = topics().into_iter().map(titled).collect::<Result<_>>()?;
    Ok(format!("{}## More: `gen-lean guide TOPIC`\n\n{topics}", unlinked(&text)))
}

pub fn page(topic: &str) -> Result<String> {
    Ok(unlinked(source(topic.to_lowercase().trim_end_matches(".md"))?))
}

fn source(topic: &str) -> Result<&'static str> {
    if let Some(text) = DOCS.get_file(format!("{topic}.md")).and_then(|file| file.contents_utf8()) {
        return Ok(text);
    }
    let said = format!("`gen-lean {topic}");
    let telling = topics()
        .into_iter()
        .max_by_key(|one| source(one).map_or(0, |text| text.matches(&said).count()));
    let telling = telling.filter(|one| source(one).is_ok_and(|text| text.contains(&said)));
    let meant =
        closest(topic, topics()).or(telling).map(|meant| format!("; did you mean `{meant}`?"));
    bail!(
        "the guide has no topic `{topic}`{}\nIts topics are: {}",
        meant.unwrap_or_default(),
        topics().join(", ")
    )
}

/// A reader of this has no `docs/`, so a link says what to run.
fn unlinked(text: &str) -> String {
    let said = |link: &Captures| {
        let (words, target) = (&link[1], &link[2]);
        match (target.strip_suffix(".md"), target.strip_prefix("../fixtures/")) {
            (_, Some(path)) => {
                let (game, file) = path.split_once('/').unwrap_or((path, "the folder"));
                format!("{words} ({file} of `gen-lean new DIR --from {game}`)")
            }
            (Some("guide"), _) => format!("{words} (`gen-lean guide`)"),
            (Some(topic), _) if topics().contains(&topic) => {
                format!("{words} (`gen-lean guide {topic}`)")
            }
            _ if target.starts_with("https:") => format!("{words} ({target})"),
            _ => words.to_owned(),
        }
    };
    LINK.replace_all(text, said).into_owned()
}
