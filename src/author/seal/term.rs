//! Turns what a model's `Repr` prints into one Lean term of plain data, or into nothing.
//!
//! Only literals, names, brackets and fields get through, so the text can hold no command or tactic.

use std::collections::HashSet;
use std::sync::LazyLock;

use regex::Regex;

use crate::format::v1::syntax;
use crate::model::Model;
use crate::play::Action;

const PART: &str = r"(?:«[^»\n]*»|[\p{L}_][\w\p{N}'!?]*)";
const BRACKETS: [(&str, &str); 6] =
    [("(", ")"), ("[", "]"), ("#[", "]"), ("#v[", "]"), ("{", "}"), ("⟨", "⟩")];
/// A real world takes a few kB.
const LONGEST: usize = 1 << 20;
/// Lean counts columns from the start of the line, for each field and argument inside braces. So the
/// time to read one line of records, such as an undo stack, grows with the square of its length.
const LONGEST_LINE: usize = 2000;
/// `Repr` prints a proof as `_`.
const PROOF: &str = "(by decide +kernel)";

static TOKEN: LazyLock<Regex> = LazyLock::new(|| {
    let literal = r#""(?:\\.|[^"\\\n])*"|'(?:\\[^\n]\w*|[^'\\\n])'"#;
    let number = r"-?[0-9][0-9a-fx]*(?:#[0-9]+)?";
    let name = format!(r"(?:_private\.\w+\.0\.)?(?<name>\.?{PART}(?:\.{PART})*)");
    Regex::new(&format!(r"^(?:(?<literal>{literal})|{number}|{name}|#v?\[|:=|[\[\](){{}}⟨⟩,\s])"))
        .expect("it is valid")
});
static PARTS: LazyLock<Regex> = LazyLock::new(|| Regex::new(PART).expect("it is valid"));

pub struct Terms {
    /// A field may have a keyword's name, which its author then wrote in quotes.
    quoted: HashSet<String>,
}

impl Terms {
    pub fn new(model: &Model) -> Self {
        let lean = model.files.iter().filter(|(path, _)| path.ends_with(".lean"));
        let texts = lean.flat_map(|(_, bytes)| str::from_utf8(bytes));
        let names =
            texts.flat_map(|text| text.split('«').skip(1)).flat_map(|rest| rest.split_once('»'));
        Self { quoted: names.map(|(name, _)| name.to_owned()).collect() }
    }

    pub fn of(&self, printed: &str) -> Option<String> {
        (printed.len() <= LONGEST).then(|| of_text(printed, &self.quoted))?
    }
}

fn of_text(mut rest: &str, quoted: &HashSet<String>) -> Option<String> {
    let (mut term, mut open) = (String::new(), Vec::new());
    let is_long = rest.len() > LONGEST_LINE;
    while !rest.is_empty() {
        let found = TOKEN.captures(rest)?;
        let token = found.get(0)?.as_str();
        rest = &rest[token.len()..];
        if let Some(name) = found.name("name").map(|name| name.as_str()) {
            let is_field = open.last() == Some(&"}") && rest.trim_start().starts_with(":=");
            let is_plain = match is_field {
                true => !quoted.contains(name),
                false => name.contains('.') || ["none", "some", "true", "false"].contains(&name),
            };
            let spell = |part: &regex::Captures| match &part[0] {
                part if part.starts_with('«') || is_plain && part.is_ascii() => part.to_owned(),
                part => format!("«{part}»"),
            };
            term += &if name == "_" { PROOF.into() } else { PARTS.replace_all(name, spell) };
            continue;
        }
        if let Some((_, closing)) = BRACKETS.iter().find(|(opening, _)| *opening == token) {
            open.push(closing);
        } else if BRACKETS.iter().any(|(_, closing)| *closing == token) {
            open.pop().filter(|&closing| closing == token)?;
        } else if matches!(token, ":=" | ",") {
            open.last()?;
        } else if found.name("literal").is_some()
            && !term.is_empty()
            && !term.ends_with([' ', '(', '[', '⟨'])
        {
            // Glued to what comes before, a quote could be read as a part of that.
            term.push(' ');
        }
        term += if token.trim().is_empty() { " " } else { token };
        // After every brace or none, since no field may start further left than the first of its record.
        if is_long && token == "{" {
            term += "\n  ";
        }
    }
    (open.is_empty() && !term.trim().is_empty()).then_some(term)
}

/// A list of actions.
pub fn actions(actions: &[Action]) -> String {
    let spell = |action: &Action| match action {
        Action::Click { x, y } => format!(".click {x} {y}"),
        key => format!(".{key:?}").to_lowercase(),
    };
    syntax::list(actions.iter().map(spell), 4)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn term(printed: &str) -> Option<String> {
        of_text(printed, &["end".to_owned()].into())
    }

    #[test]
    fn plain_data_stays_as_it_is() {
        let world = r#"{ at := (-1, 0x1f#8), name := "a\"--", keys := #[some (Key.gold 'x'), none], up := .left, done := () }"#;
        assert_eq!(term(world).unwrap(), world);
    }

    #[test]
    fn keywords_proofs_and_private_names_are_mended() {
        assert_eq!(
            term("{ end := _private.Core.0.Kind.é,\n fits := _, by := by }").unwrap(),
            "{ «end» := Kind.«é»,  fits := (by decide +kernel), by := «by» }"
        );
    }

    #[test]
    fn a_long_term_has_a_line_for_each_record() {
        let stack = ["{ at := { x := 1 }, name := \"{\" }"; 100].join(", ");
        let printed = format!("{{ past := [{stack}], moves := 3 }}");
        let written = term(&printed).unwrap();
        assert_eq!(written.replace("\n  ", ""), printed);
        assert_eq!(written.lines().count(), 202);
        assert!(written.lines().all(|line| line.len() < 50), "{written}");
    }

    #[test]
    fn nothing_but_one_term_gets_through() {
        for text in [
            "",
            "1\n#eval 2",
            "1 -- x",
            "1 /- x",
            "1) (2",
            "[1)",
            "{ x := 1 } example := 1",
            "\"open",
            "fun x => x",
            "`(1)",
            "«a",
        ] {
            assert_eq!(term(text), None, "{text}");
        }
        assert_eq!(term("1 def x s!\"{y}\" [1]'\"'").unwrap(), "1 «def» «x» «s!» \"{y}\" [1] '\"'");
    }
}
