//! Points Lean's errors, and ours, at the author's own file and line.

use super::problem::{Problem, line_span};
use super::{Joined, Model, hints};
use crate::lean::Message;

/// Later errors mostly follow from the first ones.
const MAX_SHOWN: usize = 5;

/// Lean's errors for a text that has `lines_before` lines of ours and then `joined`.
pub fn diagnose(model: &Model, joined: &Joined, lines_before: usize, errors: &[Message]) -> String {
    let show = |message: &Message| {
        at_authors_line(model, joined, lines_before, message).unwrap_or_else(|| {
            format!("error: {}\n  in line {} of the generated text", message.text, message.line)
        })
    };
    let mut shown: Vec<String> = errors.iter().take(MAX_SHOWN).map(show).collect();
    if errors.len() > MAX_SHOWN {
        shown.push(format!("and {} more", errors.len() - MAX_SHOWN));
    }
    shown.join("\n\n")
}

fn at_authors_line(
    model: &Model,
    joined: &Joined,
    lines_before: usize,
    message: &Message,
) -> Option<String> {
    let joined_line = message.line.checked_sub(lines_before)?;
    let (path, line) = joined.locate(joined_line)?;
    let text = &model.source(path)?.text;
    let bounds = line_span(text, line);
    let offset = |column: usize| {
        let mut starts = text[bounds.clone()].char_indices();
        starts.nth(column).map_or(bounds.end, |(at, _)| bounds.start + at)
    };
    let end = match message.end {
        Some((line, column)) if line == message.line => offset(column.max(message.column)),
        _ => bounds.end,
    };
    let span = match joined.is_closing(joined_line) {
        true => bounds.end..bounds.end,
        false => offset(message.column)..end,
    };
    let last_line = message.end.map_or(message.line, |(line, _)| line);
    let said = match joined.is_closing(last_line.saturating_sub(lines_before)) {
        true => (message.text).replace("unexpected token 'end'", "unexpected end of file"),
        false => message.text.clone(),
    };
    // Lean's sentences run over several lines, and its notes follow an empty one.
    let (title, rest) = said.split_once("\n\n").unwrap_or((&said, ""));
    let help = hints::help(model, path, &said);
    let note = Some(rest.trim().trim_start_matches("Note: ").to_owned());
    let note = note.filter(|note| !note.is_empty() && help.is_none());
    Some(Problem { note, help, ..Problem::new(span, title) }.render(&model.shown(path), text))
}

/// An error that shows one line of one of the model's files. `help` may be empty.
pub fn diagnose_at(model: &Model, path: &str, line: usize, title: &str, help: &str) -> String {
    let text = model.text(path);
    let bounds = line_span(&text, line);
    let start = bounds.end - text[bounds.clone()].trim_start().len();
    let help = Some(help.to_owned()).filter(|help| !help.is_empty());
    Problem { help, ..Problem::new(start..bounds.end, title) }.render(&model.shown(path), &text)
}
