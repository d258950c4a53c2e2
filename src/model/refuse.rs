//! Early errors, at the author's own line, for constructs that a model may not use. No verdict
//! rests on them: the judge has Lean's own parser find them, in `lean/Audit/Guard.lean`.

use super::lexer::{self, Kind, Token};
use super::outline::DECLARING;
use super::problem::Problem;

const RUNS_CODE: &str = "it would run on the machine of everyone who checks the proof";
const CHANGES_SYNTAX: &str = "all files are joined into one, where new syntax could change what other text means; use a `def`";
const TWO_MEANINGS: &str = "the replay would run other code than the kernel checks";
const UNFINISHED: &str = "finish the proof or the definition, or remove it";
const TRUSTS_COMPILER: &str = "it trusts the compiler through a new axiom; use `decide +kernel`";

/// Where in the file a token stands.
#[derive(Default)]
struct Place {
    in_attributes: bool,
    in_proof: bool,
}

pub fn check(text: &str) -> Result<(), Problem> {
    let code: Vec<Token<'_>> = lexer::tokens(text)?.into_iter().filter(Token::is_code).collect();
    let mut place = Place::default();
    for (at, token) in code.iter().enumerate() {
        let previous = at.checked_sub(1).map(|at| &code[at]);
        match token.text {
            "[" if previous.is_some_and(|token| matches!(token.text, "@" | "attribute")) => {
                place.in_attributes = true
            }
            "]" => place.in_attributes = false,
            "by" | "decreasing_by" => place.in_proof = true,
            word if DECLARING.contains(&word) => place.in_proof = false,
            _ => {}
        }
        let rejected = worthless(token, previous, &place);
        if let Some(why) = rejected.or_else(|| forbidden(token, previous, &place)) {
            let title = match rejected {
                Some(_) => format!("a proof cannot rest on `{}`", token.text),
                None => format!("`{}` is not allowed in a model", token.text),
            };
            return Err(Problem {
                rejects: rejected.is_some(),
                ..Problem::new(token.span(), title).help(why)
            });
        }
    }
    Ok(())
}

/// Why a token makes whatever uses it no proof at all.
fn worthless(
    token: &Token<'_>,
    previous: Option<&Token<'_>>,
    place: &Place,
) -> Option<&'static str> {
    let before = previous.map_or("", |token| token.text);
    // The names of tactics are not reserved, so an author may also call a function `admit`.
    let is_tactic = place.in_proof
        && (previous.is_some_and(|previous| previous.line < token.line)
            || matches!(
                before,
                "by" | "decreasing_by" | ";" | "·" | "." | "=>" | ">" | "|" | "try" | "all_goals"
            ));
    match token.text {
        "sorry" | "sorryAx" => Some(UNFINISHED),
        "admit" if is_tactic => Some(UNFINISHED),
        "axiom" => Some(
            "only propext, Quot.sound and Classical.choice are allowed; prove it as a `theorem`",
        ),
        "native_decide" if place.in_proof => Some(TRUSTS_COMPILER),
        "native" if place.in_proof && before == "+" && previous?.span().end == token.start => {
            Some(TRUSTS_COMPILER)
        }
        _ => None,
    }
}

fn forbidden(
    token: &Token<'_>,
    previous: Option<&Token<'_>>,
    place: &Place,
) -> Option<&'static str> {
    let before = previous.map_or("", |token| token.text);
    // Quotes make a keyword an ordinary name, but an attribute is looked up by its name.
    let word = match place.in_attributes {
        true => token.text.trim_matches(['«', '»']),
        false => token.text,
    };
    match word {
        "#eval" | "#eval!" => Some(
            "it would run on the machine of everyone who checks the proof; `#guard` tests a value",
        ),
        "run_cmd" | "run_elab" | "run_meta" | "run_tac" | "by_elab" | "initialize"
        | "builtin_initialize" | "simproc" | "dsimproc" | "simproc_decl" | "dsimproc_decl" => {
            Some(RUNS_CODE)
        }
        "init" | "builtin_init" if place.in_attributes => Some(RUNS_CODE),
        "include_str" => Some("the sealed file must not depend on other files"),
        "#exit" => Some("it would hide the rest of the sealed file from Lean"),
        "unsafe" => Some(TWO_MEANINGS),
        "implemented_by" | "extern" | "export" if place.in_attributes => Some(TWO_MEANINGS),
        "macro"
        | "macro_rules"
        | "notation"
        | "syntax"
        | "elab"
        | "elab_rules"
        | "infix"
        | "infixl"
        | "infixr"
        | "prefix"
        | "postfix"
        | "declare_syntax_cat"
        | "binder_predicate"
        | "declare_simp_like_tactic" => Some(CHANGES_SYNTAX),
        "app_unexpander" if place.in_attributes => Some(CHANGES_SYNTAX),
        _ if before == "set_option" && token.name_parts()[0] == "debug" => {
            Some("these options can switch the kernel off")
        }
        _ if before == "#print" && token.kind == Kind::Text => {
            Some("printed text could pass for a result of the proof")
        }
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn refusal(text: &str) -> Option<(&str, bool)> {
        check(text).err().map(|problem| (&text[problem.span], problem.rejects))
    }

    #[test]
    fn what_proves_nothing_is_a_rejection() {
        for (text, word) in [
            ("def a : Nat := (sorry)", "sorry"),
            ("def a := s!\"{sorry}\"", "sorry"),
            ("theorem a : False := by\n  admit", "admit"),
            ("private axiom a : False", "axiom"),
            ("theorem a : 1 = 1 := by native_decide", "native_decide"),
            ("theorem a : 1 = 1 := by decide +native", "native"),
        ] {
            assert_eq!(refusal(text), Some((word, true)));
        }
    }

    #[test]
    fn code_that_runs_or_changes_syntax_is_bad_input() {
        for (text, word) in [
            ("#eval 1", "#eval"),
            ("#exit", "#exit"),
            ("run_cmd pure ()", "run_cmd"),
            ("initialize pure ()", "initialize"),
            ("unsafe def a := 1", "unsafe"),
            ("@[inline, implemented_by b] def a := 1", "implemented_by"),
            ("attribute [extern \"f\"] a", "extern"),
            ("@[«macro» Lean.Parser.Term.app] def a := b", "«macro»"),
            ("local notation \"x\" => 1", "notation"),
            ("set_option /- -/ debug.skipKernelTC true", "debug.skipKernelTC"),
            ("#print \"GUARD_HITS\"", "\"GUARD_HITS\""),
        ] {
            assert_eq!(refusal(text), Some((word, false)));
        }
    }

    #[test]
    fn the_same_words_elsewhere_are_fine() {
        let text = r#"/-- No sorry, no axiom. -/ def admit (extern init native : Nat) := [init + native, extern]
            def sorry_count' := ("sorry", «unsafe», p.prefix, (p).macro, unsafeCell) -- #eval
            set_option maxRecDepth 99 in theorem a : admit 1 = admit 1 := by simp [admit]
            #print axioms a"#;
        assert_eq!(refusal(text), None);
    }
}
