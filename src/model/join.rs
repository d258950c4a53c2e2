//! Joins Lean files into one text that imports nothing, with a map back to their lines.

use super::source::Source;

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
        Some((
            &section.path,
            section.last.min(line - section.start + section.first),
        ))
    }

    /// Whether a line is one of ours, after the end of a file.
    pub(super) fn is_closing(&self, line: usize) -> bool {
        self.section(line)
            .is_some_and(|section| line - section.start + section.first > section.last)
    }

    fn section(&self, line: usize) -> Option<&Section> {
        self.sections
            .iter()
            .find(|section| (section.start..=section.end).contains(&line))
    }
}

/// Gives each file a section of its own, so that its `open`s, options and variables end with it.
pub fn join<'a>(sources: impl IntoIterator<Item = &'a Source>) -> Joined {
    let mut joined = Joined::default();
    let mut lines_so_far = 0;
    for source in sources {
        let body = without_imports(source);
        let kept: Vec<&str> = body.trim_end().lines().collect();
        let skipped = kept
            .iter()
            .take_while(|line| line.trim().is_empty())
            .count();
        let opening = format!("section -- {}", source.path);
        let mut lines = vec![opening.as_str(), ""];
        let start = lines_so_far + lines.len() + 1;
        lines.extend(&kept[skipped..]);
        lines.push("");
        lines.extend(source.closers.iter().map(String::as_str));
        lines.extend(["end", ""]);
        lines_so_far += lines.len();
        joined
            .text
            .extend(lines.iter().flat_map(|line| [line, "\n"]));
        joined.sections.push(Section {
            path: source.path.clone(),
            start,
            first: skipped + 1,
            last: kept.len().max(1),
            end: lines_so_far,
        });
    }
    joined
}

/// Blanks the imports, and keeps the line and column of everything else.
fn without_imports(source: &Source) -> String {
    let mut body = String::new();
    let mut copied = 0;
    for import in &source.imports {
        body.push_str(&source.text[copied..import.span.start]);
        copied = import.span.end;
        let ends_line = source.text[copied..].starts_with('\n');
        body.extend(
            source.text[import.span.clone()]
                .chars()
                .filter_map(|c| match c {
                    '\n' => Some('\n'),
                    _ => (!ends_line).then_some(' '),
                }),
        );
    }
    body + &source.text[copied..]
}
