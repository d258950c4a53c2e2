//! Joins Lean files into one text that imports nothing, with a map back to their lines.

use super::source::Source;
use crate::format::v1;

#[derive(Clone, Debug, Default)]
pub struct Joined {
    pub text: String,
    sections: Vec<Section>,
}

#[derive(Clone, Debug)]
struct Section {
    path: String,
    /// The line of the joined text that holds the file's line `first`.
    start: usize,
    first: usize,
    last: usize,
    /// The last line of the joined text that belongs to this file.
    end: usize,
}

impl Joined {
    /// The file and line that a line of the text came from. Lines count from 1. The lines that
    /// close a section count as the file's last, since Lean finds an unfinished command there.
    pub fn locate(&self, line: usize) -> Option<(&str, usize)> {
        let section = self.section(line)?;
        Some((&section.path, section.last.min(line - section.start + section.first)))
    }

    /// Whether a line is one of ours, after the end of a file.
    pub(super) fn is_closing(&self, line: usize) -> bool {
        self.section(line)
            .is_some_and(|section| line - section.start + section.first > section.last)
    }

    fn section(&self, line: usize) -> Option<&Section> {
        self.sections.iter().find(|section| (section.start..=section.end).contains(&line))
    }
}

/// Gives each file a section of its own, so that its `open`s, options and variables end with it.
pub fn join<'a>(sources: impl IntoIterator<Item = &'a Source>) -> Joined {
    let mut joined = Joined::default();
    let mut lines_so_far = 0;
    for source in sources {
        let (opened, dropped) = v1::join::opened(&source.path, &source.text);
        let ends = source.closers.iter().map(String::as_str).chain(["end", ""]);
        let text = ends.fold(opened.clone(), |text, line| text + line + "\n");
        // Two lines come before the file's own, and one after them.
        let (start, kept) = (lines_so_far + 3, opened.lines().count() - 3);
        lines_so_far += text.lines().count();
        joined.text += &text;
        joined.sections.push(Section {
            path: source.path.clone(),
            start,
            first: dropped + 1,
            last: (dropped + kept).max(1),
            end: lines_so_far,
        });
    }
    joined
}
