//! What to write in place of code that costs the kernel much.

use std::cmp::Reverse;

use regex::Regex;

use super::Account;

/// A kind of callee is worth a remark from one part in so many of a definition's cost.
const NOTABLE: u64 = 6;

const PIXELS: &str = "it visits pixels one by one. Work on whole masks, with `Mask.rect`, `Frame.maskOf` and \
    `Frame.paint`, or with `Mask.disc`, `Mask.discBetween` and `Mask.turn` from `GenLean.Kit`";
const EQUALITY: &str = "derived equality builds a proof for each field. Give the type a `BEq` instance \
    that compares its fields with `Nat.beq`";
const OWN: &str = "call it less often: keep in the `Board` what a level never changes, and in the \
    `World` what a step seldom does";

/// The first pattern that fits a callee's name gives its kind.
const BY_CALLEE: [(&str, &str); 8] = [
    (
        r"\bInt\b|Int(\.|$)|Neg",
        "keep to `Nat`, or use `Point` from `GenLean.Kit`: `Int` costs several times as much",
    ),
    (
        r"Array|Vector|String|Char",
        "use a `List` with the functions in `Fast`, or a `Mask`, for an array or a string",
    ),
    (
        r"(?i)forIn|Range|Nat\.(fold|repeat|all|any)",
        "loop over numbers with `Fast.loop`, with no `for` and no `List.range`",
    ),
    (r"^List\.get|GetElem", "look up with `Fast.getD list i fallback`"),
    (
        r"^List\.",
        "use `Fast.foldl`, `Fast.any`, `Fast.all`, `Fast.map`, `Fast.filter` and `Fast.find?` for Lean's list functions",
    ),
    (
        r"(Mask|Sprite)\.(scale|spread|ofRows)$",
        "scaling and building a picture are loops. Do them once, in `level`, and keep the results in the `Board`",
    ),
    (
        r"(?i)decEq|decLe|decLt|Decidable|BEq|^(d?ite|bne)$",
        "write `Nat.beq`, `Nat.ble` and `cond` for `==`, `≤` and `if`",
    ),
    (
        r"^inst|\.inst",
        "write `Nat.add`, `Nat.mul` and so on for operators, and `nat_lit 5` for `5`: the type classes cost more than the arithmetic",
    ),
];

/// The most useful first. `code` is the definition's text, if the author wrote it out.
pub fn of(name: &str, code: &str, accounts: &[&Account]) -> Vec<&'static str> {
    let matches = |pattern, text| Regex::new(pattern).expect("it is valid").is_match(text);
    if name.contains("instDecidableEq") {
        return vec![EQUALITY];
    } else if matches(r"\b(range|loop|fold|for)\b", code)
        && matches(r"\b(pixel|has|Frame\.get)\b", code)
    {
        return vec![PIXELS];
    }
    let mut kinds =
        BY_CALLEE.map(|(pattern, advice)| (0, Regex::new(pattern).expect("it is valid"), advice));
    for account in accounts {
        if let Some((cost, ..)) = kinds.iter_mut().find(|kind| kind.1.is_match(&account.callee)) {
            *cost += account.cost;
        }
    }
    kinds.sort_by_key(|&(cost, ..)| Reverse(cost));
    let total: u64 = accounts.iter().map(|account| account.cost).sum();
    let notable = kinds.iter().filter(|(cost, ..)| cost * NOTABLE >= total);
    let advice = Vec::from_iter(notable.map(|&(.., advice)| advice));
    if advice.is_empty() { vec![OWN] } else { advice }
}
