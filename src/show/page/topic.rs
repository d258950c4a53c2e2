//! Sorts an author's theorem under a heading, by what its statement concludes.

use crate::model::lexer;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Topic {
    CanBeWon,
    CannotBeWon,
    Other,
}

/// `statement` is as the auditor prints it, with full names. A conclusion of any unusual shape is
/// `Other`, since a heading must never say more than the theorem.
pub fn of(statement: &str) -> Topic {
    let mut depth = 0_usize;
    let mut outermost = Vec::new();
    for token in lexer::tokens(statement).unwrap_or_default() {
        match token.text {
            "(" | "[" | "{" | "⟨" | "⦃" => depth += 1,
            ")" | "]" | "}" | "⟩" | "⦄" => depth = depth.saturating_sub(1),
            text if depth == 0 => outermost.push(text),
            _ => {}
        }
    }
    // These reach to the end of the statement, so what follows them is not asserted.
    let governs = |text: &&str| matches!(*text, "↔" | "∨" | "¬" | "fun" | "if" | "match");
    let conclusion = outermost.rsplit(|&text| matches!(text, "→" | ",")).next();
    let conclusion = conclusion.unwrap_or_default();
    let under_binder = |pair: &[&str]| governs(&pair[0]) && matches!(pair[1], "∀" | "∃");
    if conclusion.iter().any(governs) || outermost.windows(2).any(under_binder) {
        return Topic::Other;
    }
    let claims = |claim: &str| {
        let mut heads = (conclusion.split(|&text| text == "∧")).filter_map(<[_]>::first);
        heads.any(|head| {
            let ours = head.strip_prefix("GenLean.");
            ours.is_some_and(|name| name.trim_start_matches("Parsed.") == claim)
        })
    };
    match (claims("Winnable"), claims("Unsolvable")) {
        (true, false) => Topic::CanBeWon,
        (false, true) => Topic::CannotBeWon,
        _ => Topic::Other,
    }
}

#[cfg(test)]
mod tests {
    use super::Topic::{CanBeWon, CannotBeWon, Other};
    use super::of;

    #[test]
    fn only_the_conclusion_counts() {
        for (statement, topic) in [
            ("WIN", CanBeWon),
            ("∃ (w : World), NoInk w ∧ WIN", CanBeWon),
            ("∀ (w : World), ¬p w → (p ∨ q) → STUCK", CannotBeWon),
            ("GenLean.Parsed.Unsolvable model b w", CannotBeWon),
            ("WIN → x = 1", Other),
            ("¬WIN", Other),
            ("¬∃ (w : World), WIN", Other),
            ("p ∨ ∀ (w : World), WIN", Other),
            ("p ↔ STUCK", Other),
            ("f (WIN)", Other),
            ("Winnable model b w", Other),
        ] {
            let statement = statement
                .replace("WIN", "GenLean.Winnable model b w")
                .replace("STUCK", "GenLean.Unsolvable model b w");
            assert_eq!(of(&statement), topic, "{statement}");
        }
    }
}
