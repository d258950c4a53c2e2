//! Shortens worlds, as `Repr` prints them, to what a reader can take in. JSON has them whole.

use std::collections::HashSet;

const LINE: usize = 88;
const MOST_LINES: usize = 12;
/// Longer numbers are masks and frames, which nobody reads in decimal.
const MOST_DIGITS: usize = 40;
const DEEPEST: usize = 8;

pub fn shown(world: &str) -> String {
    laid_out(&short_numbers(world), 0).join("\n")
}

/// A term that does not fit a line becomes an outline: first the short fields of a structure,
/// and then each long one with its parts below it.
fn laid_out(term: &str, depth: usize) -> Vec<String> {
    let fits = |text: &str| text.chars().count() + 2 * depth <= LINE;
    let Some(parts) = parts(term).filter(|_| !fits(term) && depth < DEEPEST) else {
        return cut(wrapped(term.split_inclusive(", ")));
    };
    let indented = |first: &str, lines: Vec<String>| {
        let marks = [first].into_iter().chain(std::iter::repeat("  "));
        Vec::from_iter(marks.zip(lines).map(|(mark, line)| format!("{mark}{line}")))
    };
    if !parts.iter().all(|part| field(part).is_some()) {
        return cut(match parts.iter().any(|item| item.len() > LINE / 4) {
            true => {
                (parts.iter().flat_map(|item| indented("- ", laid_out(item, depth + 1)))).collect()
            }
            false => wrapped(term.split_inclusive(", ")),
        });
    }
    let (short, long): (Vec<&str>, Vec<&str>) =
        parts.iter().partition(|part| part.len() <= LINE / 2);
    let mut lines = wrapped(short.join(", ").split_inclusive(", "));
    for part in long {
        match field(part).filter(|_| !fits(part)) {
            Some((name, value)) => {
                lines.push(format!("{name} :="));
                lines.extend(indented("  ", laid_out(value, depth + 1)));
            }
            None => lines.push(part.to_owned()),
        }
    }
    lines
}

/// What a step changed, one field a line.
pub fn after(before: Option<&str>, after: &str) -> String {
    match before {
        Some(before) if before == after => "the same world".to_owned(),
        Some(before) if parts(before).is_some() && parts(after).is_some() => {
            differences(before, after)
        }
        _ => shown(after),
    }
}

/// The fields in which two values differ, one a line.
pub fn differences(old: &str, new: &str) -> String {
    let changes = changes("", old, new, 0).into_iter();
    let lines = changes.flat_map(|line| wrapped(short_numbers(&line).split_inclusive(", ")));
    cut(lines.collect()).join("\n")
}

fn changes(path: &str, old: &str, new: &str, depth: usize) -> Vec<String> {
    let whole =
        || vec![format!("{path}: {old} → {new}").trim_start_matches(['.', ':', ' ']).to_owned()];
    let Some((olds, news)) = parts(old).zip(parts(new)).filter(|_| depth < DEEPEST) else {
        return whole();
    };
    if olds.len() != news.len() {
        let only = |these: &[&str], those: &[&str], verb: &str| {
            let those = HashSet::<&&str>::from_iter(those);
            let others = these.iter().filter(|item| !those.contains(item));
            let path = path.trim_start_matches('.');
            Vec::from_iter(others.map(|item| format!("{path} {verb} {item}")))
        };
        let lines = [only(&olds, &news, "loses"), only(&news, &olds, "gains")].concat();
        return if lines.is_empty() { whole() } else { lines };
    }
    let pairs = olds.iter().zip(&news).enumerate();
    let differing = pairs.filter(|(_, (old, new))| old != new);
    let inside = |(index, (old, new)): (usize, (&&str, &&str))| match (field(old), field(new)) {
        (Some((name, old)), Some((_, new))) => {
            changes(&format!("{path}.{name}"), old, new, depth + 1)
        }
        _ => changes(&format!("{path}[{index}]"), old, new, depth + 1),
    };
    differing.flat_map(inside).collect()
}

/// The fields of a structure, or the items of a list.
fn parts(term: &str) -> Option<Vec<&str>> {
    let inside = term.strip_prefix(['{', '['])?.strip_suffix(['}', ']'])?;
    let mut depth = 0_isize;
    let at_top = |c: char| {
        depth += isize::from("{[(⟨".contains(c)) - isize::from("}])⟩".contains(c));
        c == ',' && depth == 0
    };
    let parts = inside.split(at_top).map(str::trim);
    Some(parts.filter(|part| !part.is_empty()).collect())
}

fn field(part: &str) -> Option<(&str, &str)> {
    (part.split_once(" := ")).filter(|(name, _)| !name.contains(' '))
}

fn short_numbers(text: &str) -> String {
    let pieces = (text.as_bytes()).chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
    let shorten = |piece: &[u8]| match String::from_utf8_lossy(piece) {
        number if piece[0].is_ascii_digit() && piece.len() > MOST_DIGITS => {
            format!("{}…{}", &number[..4], &number[number.len() - 8..])
        }
        text => text.into_owned(),
    };
    pieces.map(shorten).collect()
}

/// Fills lines with pieces of text.
pub fn wrapped<'a>(pieces: impl Iterator<Item = &'a str>) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for piece in pieces.map(str::trim) {
        match lines.last_mut() {
            Some(line) if line.len() + piece.len() + 2 < LINE => *line += &format!(" {piece}"),
            _ => lines.push(piece.to_owned()),
        }
    }
    lines
}

fn cut(mut lines: Vec<String>) -> Vec<String> {
    if lines.len() > MOST_LINES {
        lines.truncate(MOST_LINES);
        lines.push("… (`--json` has the rest)".to_owned());
    }
    lines
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_list_does_not_hide_the_fields_after_it() {
        let keys = ["{ x := 10, y := 20, taken := false }"; 20].join(", ");
        let text = shown(&format!("{{ keys := [{keys}], used := 7 }}"));
        assert!(text.starts_with("used := 7\nkeys :=\n  - { x := 10, y := 20, taken := false }\n"));
        assert_eq!(text.lines().count(), 2 + MOST_LINES + 1);
    }

    #[test]
    fn a_step_shows_only_what_it_changed() {
        let before =
            Some("{ at := (1, 2), keys := [{ x := 1, y := 2 }], gems := [4, 5], used := 0 }");
        assert_eq!(
            after(before, "{ at := (1, 3), keys := [{ x := 1, y := 3 }], gems := [5], used := 0 }"),
            "at: (1, 2) → (1, 3)\nkeys[0].y: 2 → 3\ngems loses 4"
        );
        assert_eq!(after(Some("(1, 2)"), "(1, 3)"), "(1, 3)");
        assert_eq!(after(Some("[1]"), "[1, 1]"), "[1] → [1, 1]");
        assert_eq!(after(Some("(1, 2)"), "(1, 2)"), "the same world");
        assert_eq!(shown(&format!("⟨é, {}⟩", "12".repeat(30))), "⟨é, 1212…12121212⟩");
    }
}
