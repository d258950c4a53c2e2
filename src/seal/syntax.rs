//! Lean's spelling of values.

use crate::recording::Action;

const WIDTH: usize = 96;

/// A string literal. It has no line break, so it is also safe in a `--` comment.
pub fn string(text: &str) -> String {
    let escape = |c: char| match c {
        '"' | '\\' => format!("\\{c}"),
        _ if c.is_control() => format!("\\x{:02x}", u32::from(c)),
        _ => c.to_string(),
    };
    format!("\"{}\"", String::from_iter(text.chars().map(escape)))
}

/// A list. A long one is wrapped, with `indent` spaces before each line.
pub fn list(items: impl IntoIterator<Item = String>, indent: usize) -> String {
    let items: Vec<String> = items.into_iter().collect();
    let flat = items.join(", ");
    if flat.len() < WIDTH / 2 {
        return format!("[{flat}]");
    }
    let mut lines: Vec<String> = Vec::new();
    for item in items {
        match lines.last_mut() {
            Some(line) if line.len() + item.len() < WIDTH => *line += &format!(", {item}"),
            _ => lines.push(format!("\n{:indent$}{item}", "")),
        }
    }
    format!("[{}]", lines.join(","))
}

/// The parts of an attempt, joined from the right: `part0 JOINER part1 JOINER part2`.
pub fn chain(parts: &[usize], joiner: &str) -> String {
    let names: Vec<String> = parts.iter().map(|id| format!("part{id}")).collect();
    let lines: Vec<String> = names.chunks(4).map(|line| line.join(joiner)).collect();
    lines.join(&format!("{}\n    ", joiner.trim_end()))
}

/// A list of actions.
pub fn actions(actions: &[Action]) -> String {
    let spell = |action: &Action| match action {
        Action::Click { x, y } => format!(".click {x} {y}"),
        key => format!(".{key:?}").to_lowercase(),
    };
    list(actions.iter().map(spell), 4)
}
