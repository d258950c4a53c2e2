//! Explains why the kernel cannot run a model that the interpreter can.

use super::lexer::Token;
use super::problem::Problem;
use super::{Declaration, Model, uses};

const MAX_SHOWN: usize = 3;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Harm {
    Stuck,
    /// Only some definitions of this shape get stuck.
    MayStick,
    Slow,
}

struct Trap {
    harm: Harm,
    what: &'static str,
    instead: &'static str,
}

/// Points at what most likely stops the kernel, or returns `None` if nothing is suspect.
pub fn why_stuck(model: &Model) -> Option<String> {
    explain(model, Harm::MayStick)
}

/// As `why_stuck`, for a kernel that ran out of time or memory.
pub fn why_slow(model: &Model) -> Option<String> {
    explain(model, Harm::Slow)
}

fn explain(model: &Model, mildest: Harm) -> Option<String> {
    let mut found = Vec::new();
    for declaration in uses::used(model).into_iter().filter(|found| found.keyword != "theorem") {
        let code = uses::code(model, declaration);
        let traps = (0..code.len())
            .filter_map(|at| Some((trap(&code[at..], declaration)?, code[at].span())));
        found.extend(
            traps.min_by_key(|(trap, _)| trap.harm).map(|(trap, span)| (trap, span, declaration)),
        );
    }
    let worst = found.iter().map(|(trap, ..)| trap.harm).min().filter(|&worst| worst <= mildest)?;
    found.retain(|(trap, ..)| {
        trap.harm == worst || (worst == Harm::MayStick && mildest == Harm::Slow)
    });
    let show = |(trap, span, declaration): (Trap, _, &Declaration)| {
        let effect = match trap.harm {
            Harm::Stuck => "which the kernel cannot run",
            Harm::MayStick => "which the kernel may be unable to run",
            Harm::Slow => "which is slow in the kernel",
        };
        let title = format!("`{}` uses {}, {effect}", declaration.name, trap.what);
        let problem = Problem::new(span, title).help(trap.instead);
        problem.render(&model.shown(&declaration.path), &model.text(&declaration.path))
    };
    Some(Vec::from_iter(found.into_iter().take(MAX_SHOWN).map(show)).join("\n\n"))
}

/// The trap that starts at the first token of `code`.
fn trap(code: &[Token<'_>], within: &Declaration) -> Option<Trap> {
    const LOOP: &str =
        "loop a fixed number of times with `Fast.loop`, or over a list with `Fast.fold`";
    const RECURSE: &str = "recurse on a list, or on a number that goes down by one, and say so with `termination_by structural`";
    const LISTS: &str = "use a `List` with the functions in `Fast`, or a `Mask`";
    const MASKS: &str =
        "work on the whole screen at once, with `Mask.rect`, `Frame.maskOf` and `Frame.paint`";
    let text = |at: usize| code.get(at).map_or("", |token| token.text);
    let last_part = text(0).rsplit('.').next()?;
    let is_recursive_call = code[0].start > within.name_span.start
        && within.keyword == "def"
        && !within.name.contains('.')
        && text(0) == within.name
        && text(1) != ":="
        && !within.code.contains("termination_by structural");
    let (harm, what, instead) = match (text(0), last_part) {
        ("partial", _) => (Harm::Stuck, "`partial`", RECURSE),
        ("opaque", _) => (Harm::Stuck, "`opaque`", "make it a `def`"),
        ("while" | "repeat", _) => (Harm::Stuck, "a loop without a bound", LOOP),
        (".", _) if text(1) == "." && text(2).starts_with('.') => {
            (Harm::Stuck, "a range written with `...`", LOOP)
        }
        (_, "mergeSort" | "qsort") => (
            Harm::Stuck,
            "a sort by well-founded recursion",
            "write an insertion sort with `Fast.fold`",
        ),
        (_, "splitOn") => (
            Harm::Stuck,
            "`splitOn`",
            "write pictures as numbers, with `Mask.ofRows` or `Sprite.ofRows`",
        ),
        ("termination_by", _) if text(1) != "structural" => {
            (Harm::MayStick, "well-founded recursion", RECURSE)
        }
        _ if is_recursive_call => (Harm::MayStick, "recursion", RECURSE),
        (_, "log2") => {
            (Harm::Slow, "`log2`", "keep positions in the world, instead of finding them in a mask")
        }
        ("#", _) if text(1) == "[" => (Harm::Slow, "an array", LISTS),
        (word, _) if word.split('.').any(|part| matches!(part, "Array" | "Vector" | "toArray")) => {
            (Harm::Slow, "an array", LISTS)
        }
        ("String", _) | (_, "toList") => (
            Harm::Slow,
            "a string or an array",
            "write pictures as numbers, with `Mask.ofRows` or `Sprite.ofRows`",
        ),
        ("List.range" | "Fast.loop" | "Nat.fold", _)
            if text(1).parse().is_ok_and(|count: u64| count >= 64) =>
        {
            (Harm::Slow, "a long loop", MASKS)
        }
        ("for", _) => (Harm::Slow, "a `for` loop", LOOP),
        _ => return None,
    };
    Some(Trap { harm, what, instead })
}

/// Points at the places where `model` can panic, as `xs[i]!` does, or returns `None` if none can.
pub fn why_panics(model: &Model) -> Option<String> {
    let mut shown = Vec::new();
    for declaration in uses::used(model) {
        let code = uses::code(model, declaration);
        let panics = |pair: &&[Token<'_>]| match pair[1].text {
            "!" => pair[0].text == "]" && pair[0].span().end == pair[1].start,
            word => word.ends_with('!') && word.len() > 2 && !word.starts_with('"'),
        };
        shown.extend(code.windows(2).filter(panics).map(|pair| {
            let title = format!("`{}` can panic here", declaration.name);
            let help = "say what happens when there is no such item, as `xs.getD i 0` does";
            let path = &declaration.path;
            (Problem::new(pair[1].span(), title).help(help))
                .render(&model.shown(path), &model.text(path))
        }));
    }
    shown.truncate(MAX_SHOWN);
    (!shown.is_empty()).then(|| shown.join("\n\n"))
}
