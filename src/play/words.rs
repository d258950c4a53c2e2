//! Counts and levels, as reports word them.

/// `1 step`, or `2 steps`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// As in `levels 1, 3-5`.
pub fn levels(levels: &[usize]) -> String {
    let stretches = levels.chunk_by(|a, b| a + 1 == *b).map(|all| match all {
        [first, .., last] => format!("{first}-{last}"),
        _ => all[0].to_string(),
    });
    let word = if levels.len() == 1 { "level" } else { "levels" };
    format!("{word} {}", Vec::from_iter(stretches).join(", "))
}
