//! Lean's spelling of values.

const WIDTH: usize = 96;

/// A string literal. It has no line break, so it is also safe in a `--` comment.
pub fn string(text: &str) -> String {
    let escape = |literal: String, c: char| match c {
        '"' | '\\' => literal + &format!("\\{c}"),
        _ if c.is_control() => literal + &format!("\\x{:02x}", u32::from(c)),
        _ => literal + c.encode_utf8(&mut [0; 4]),
    };
    text.chars().fold(String::from('"'), escape) + "\""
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

/// The parts of an attempt, joined from the right: `part0.append <| part1.append <| part2`.
pub fn chain(parts: &[usize]) -> String {
    let names: Vec<String> = parts.iter().map(|id| format!("part{id}")).collect();
    let lines = names.chunks(4).map(|line| line.join(".append <| "));
    Vec::from_iter(lines).join(".append <|\n    ")
}
