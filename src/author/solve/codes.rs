//! Writes states that are alike as numbers, and one term that makes each from its number.
//!
//! Lean spends some milliseconds and over 100 kB on each world that it reads. But the states of a
//! search differ in a few parts, each with a few values, so those are written once.

use std::collections::{BTreeSet, HashMap};

use super::terms::tree;

/// A part with no more values than this is not worth taking apart.
const FEW_VALUES: usize = 64;
/// All values stand in one definition, and Lean gives up on one of about 490 kB.
const LONGEST_DECODER: usize = 300_000;

pub struct Codes {
    /// The state of a number that is called `code`.
    pub decode: String,
    /// In hexadecimal, one for each state.
    pub codes: Vec<String>,
}

/// A term in brackets, as the text around its values and those values.
struct Parts<'a> {
    between: Vec<&'a str>,
    values: Vec<&'a str>,
}

impl Codes {
    /// `None` where that saves little.
    pub fn of(states: &[&str]) -> Option<Self> {
        let mut all = Self { decode: String::new(), codes: vec![String::new(); states.len()] };
        all.add(states);
        let listed: usize = states.iter().map(|state| state.len()).sum();
        (all.decode.len() <= LONGEST_DECODER.min(listed / 2) && !all.codes[0].is_empty())
            .then_some(all)
    }

    /// Takes the same part of each state.
    fn add(&mut self, terms: &[&str]) {
        let values = Vec::from_iter(BTreeSet::from_iter(terms.iter().copied()));
        if let [only] = values[..] {
            self.decode += &format!("({only})");
        } else if let Some(parts) = (values.len() > FEW_VALUES).then(|| alike(terms)).flatten() {
            for (place, text) in parts[0].between.iter().enumerate() {
                // No field may start further left than the first of its record.
                self.decode += &text.replace('{', "{\n ");
                if place < parts[0].values.len() {
                    self.add(&Vec::from_iter(parts.iter().map(|parts| parts.values[place])));
                }
            }
        } else {
            let numbers = HashMap::<_, _>::from_iter(values.iter().zip(0_usize..));
            let (shift, digits) =
                (4 * self.codes[0].len(), format!("{:x}", values.len() - 1).len());
            let (items, width) = (tree(&values), 4 * digits);
            self.decode += &format!(
                "(GenLean.Solver.Tree.pick ({items}) (nat_lit {shift}) (nat_lit {width}) code)"
            );
            for (code, term) in self.codes.iter_mut().zip(terms) {
                code.insert_str(0, &format!("{:0digits$x}", numbers[term]));
            }
        }
    }
}

/// The parts of each term, if all have the same brackets, fields and length.
fn alike<'a>(terms: &[&'a str]) -> Option<Vec<Parts<'a>>> {
    let all: Vec<Parts> = terms.iter().map(|term| Parts::of(term)).collect::<Option<_>>()?;
    all.iter().all(|parts| parts.between == all[0].between).then_some(all)
}

impl<'a> Parts<'a> {
    /// Of one record, list or tuple, perhaps after a constructor. Quotes may hold brackets, and a proof is about the values beside it.
    fn of(term: &'a str) -> Option<Self> {
        let opening =
            term.find(['{', '[', '(', '⟨']).filter(|_| !term.contains(['"', '\'', '«', '+']))?;
        let mut parts = Self { between: Vec::new(), values: Vec::new() };
        let (mut depth, mut start, mut copied) = (0, 0, 0);
        for (at, sign) in term.char_indices().skip_while(|&(at, _)| at < opening) {
            match (sign, depth) {
                (_, 0) if at > opening => return None,
                (_, 0) => start = at + sign.len_utf8(),
                ('=', 1) => start = at + 1,
                (',' | '}' | ']' | ')' | '⟩', 1) => {
                    let value = term[start..at].trim();
                    let end = start + term[start..at].trim_end().len();
                    parts.between.push(&term[copied..end - value.len()]);
                    parts.values.push(Some(value).filter(|value| !value.is_empty())?);
                    (start, copied) = (at + sign.len_utf8(), end);
                }
                _ => {}
            }
            depth += i32::from("{[(⟨".contains(sign)) - i32::from("}])⟩".contains(sign));
        }
        parts.between.push(&term[copied..]);
        Some(parts)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn codes(state: impl Fn(usize) -> String) -> Option<Codes> {
        let states = Vec::from_iter((0..1000).map(state));
        Codes::of(&Vec::from_iter(states.iter().map(String::as_str)))
    }

    #[test]
    fn a_term_is_taken_apart_at_its_own_commas() {
        let parts =
            Parts::of("{ at := (1, 2), keys := [⟨3, 4⟩], held := some { x := 5 } }").unwrap();
        assert_eq!(parts.between, ["{ at := ", ", keys := ", ", held := ", " }"]);
        assert_eq!(parts.values, ["(1, 2)", "[⟨3, 4⟩]", "some { x := 5 }"]);
        assert_eq!(Parts::of("Sum.inr ⟨1, 2⟩").unwrap().between, ["Sum.inr ⟨", ", ", "⟩"]);
        for whole in [
            "none",
            "(f 1) (2, 3)",
            "[]",
            r#"("a,", 1)"#,
            "{ n := 1, fits := (by decide +kernel) }",
        ] {
            assert!(Parts::of(whole).is_none(), "{whole}");
        }
    }

    #[test]
    fn each_value_of_a_part_is_written_once() {
        let Codes { decode, codes } =
            codes(|n| format!("{{ at := [{}, {}], lives := 77 }}", n % 10, n / 10)).unwrap();
        assert_eq!(decode.matches(".leaf").count(), 10 + 100);
        assert_eq!(decode.matches("lives := (77)").count(), 1);
        // As text, 99 is the last of its values. The first part has the lowest digit.
        assert_eq!(codes[993], "633");
        assert_eq!(BTreeSet::from_iter(&codes).len(), 1000);
    }

    #[test]
    fn states_with_nothing_in_common_are_listed() {
        assert!(codes(|n| format!("{:?}", vec![n; 1 + n % 3])).is_none());
        assert!(codes(|_| "{ x := 1 }".into()).is_none());
    }
}
