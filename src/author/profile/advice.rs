//! What to write in place of code that costs the kernel much.

use std::cmp::Reverse;
use std::sync::LazyLock;

use regex::RegexSet;

use super::Account;

/// A kind of callee is worth a remark from one part in so many of a definition's cost.
const NOTABLE: u64 = 6;

const PIXELS: &str = "it visits pixels one by one. Work on whole masks, with `Mask.rect`, `Frame.maskOf` and \
    `Frame.paint`, or with `Mask.disc`, `Mask.discBetween` and `Mask.turn` from `GenLean.Kit`";
const EQUALITY: &str = "derived equality builds a proof for each field. Where your code compares these \
    with `==`, give the type a `BEq` instance made of `Nat.beq`. The checks use it too, on each board, \
    checkpoint and reading, and there only less data helps";
const OWN: &str = "run it less often, or for fewer rounds: keep in the `Board` what a level never \
    changes, and in the `World` what a step seldom does";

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
        "use `Fast.foldl`, `Fast.any`, `Fast.all`, `Fast.map`, `Fast.filter` and `Fast.find?` for Lean's list functions, \
         `Fast.update` to change an item, `Fast.isEqv` to compare lists, and `Fast.fold` for the rest",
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

static CALLEES: LazyLock<RegexSet> =
    LazyLock::new(|| RegexSet::new(BY_CALLEE.map(|(pattern, _)| pattern)).expect("they are valid"));
/// Code that has both a loop and a single pixel.
static PIXEL_LOOP: LazyLock<RegexSet> = LazyLock::new(|| {
    RegexSet::new([r"\b(range|loop|fold|for)\b", r"\b(pixel|has|Frame\.get)\b"])
        .expect("they are valid")
});

/// The most useful first. `code` is the definition's text, if the author wrote it out.
pub fn of(name: &str, code: &str, accounts: &[&Account]) -> Vec<&'static str> {
    if name.contains("instDecidableEq") {
        return vec![EQUALITY];
    } else if PIXEL_LOOP.matches(code).matched_all() {
        return vec![PIXELS];
    }
    let mut kinds = BY_CALLEE.map(|(_, advice)| (0, advice));
    for account in accounts {
        if let Some(kind) = CALLEES.matches(&account.callee).iter().next() {
            kinds[kind].0 += account.cost;
        }
    }
    kinds.sort_by_key(|&(cost, ..)| Reverse(cost));
    let total: u64 = accounts.iter().map(|account| account.cost).sum();
    let notable = kinds.iter().filter(|(cost, ..)| cost * NOTABLE >= total);
    let advice = Vec::from_iter(notable.map(|&(.., advice)| advice));
    if advice.is_empty() { vec![OWN] } else { advice }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn advice(name: &str, costs: &[(&str, u64)]) -> Vec<&'static str> {
        let account = |&(callee, cost): &(&str, u64)| Account {
            name: name.to_owned(),
            line: 1,
            callee: callee.to_owned(),
            cost,
        };
        of(name, "", &Vec::from_iter(&Vec::from_iter(costs.iter().map(account))))
    }

    #[test]
    fn each_kind_of_callee_has_its_advice() {
        for (callee, expected) in [
            ("Int.instMul", "keep to `Nat`"),
            ("Array.foldl", "for an array"),
            ("List.range", "`Fast.loop`"),
            ("List.getD", "`Fast.getD"),
            ("List.any", "`Fast.any`"),
            ("GenLean.Mask.scale", "Do them once"),
            ("Nat.decLt", "`Nat.ble`"),
            ("instHAdd", "`Nat.add`"),
            ("GenLean.Mask.rect", "less often"),
        ] {
            assert!(advice("f", &[(callee, 1)])[0].contains(expected), "{callee}");
        }
        assert_eq!(advice("instDecidableEqCell.decEq", &[("dite", 1)]), [EQUALITY]);
    }

    #[test]
    fn the_costliest_kind_comes_first_and_a_slight_one_not_at_all() {
        let found = advice("f", &[("ite", 40), ("List.any", 30), ("List.map", 25), ("Int.neg", 5)]);
        assert_eq!(found, [BY_CALLEE[4].1, BY_CALLEE[6].1]);
    }
}
