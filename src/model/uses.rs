//! Which declarations `model` uses, judged by the names that each one mentions.

use super::lexer::{self, Kind, Token};
use super::problem::Problem;
use super::source::module_name;
use super::{Declaration, Layer, MODEL_FILE, Model};
use crate::base::Result;

/// `model`, and all that it may use, directly or not.
pub fn used(model: &Model) -> Vec<&Declaration> {
    reached(definitions(model), model, |found| found.name == model.model_name)
}

/// The Boolean tests that both `step` and the guard of one of `rules` may use, nearest first. A
/// mistake in one of those breaks no rule.
pub fn shared_with_step<'a>(model: &'a Model, rules: &[&Declaration]) -> Vec<&'a Declaration> {
    let guard = |rule: &&Declaration| {
        let from = words(model, rule).into_iter().skip_while(|word| word.text != "guard");
        from.take_while(|word| word.text != "effect")
    };
    let guards = Vec::from_iter(rules.iter().flat_map(guard));
    let functions = || definitions(model).filter(|found| found.rule_name.is_none());
    let mut shared =
        reached(functions(), model, |found| guards.iter().any(|word| may_name(word.text, found)));
    let step = field(model, "step").map(|step| &step.name);
    let by_step = reached(functions(), model, |found| Some(&found.name) == step);
    shared.retain(|found| {
        let is_test = code(model, found)
            .windows(3)
            .any(|three| three.iter().map(|token| token.text).eq([":", "Bool", ":="]));
        is_test && by_step.iter().any(|other| other.name == found.name)
    });
    shared
}

fn definitions(model: &Model) -> impl Iterator<Item = &Declaration> {
    let sources = model.sources.iter();
    sources.filter(|source| source.layer != Layer::Proofs).flat_map(|source| &source.declarations)
}

/// The roots, and then all of `among` that they may use. Without types, `w.move` could be any
/// `move`, so this errs on the side of too many.
fn reached<'a>(
    among: impl Iterator<Item = &'a Declaration>,
    model: &Model,
    is_root: impl Fn(&Declaration) -> bool,
) -> Vec<&'a Declaration> {
    let (mut used, mut others): (Vec<_>, Vec<_>) = among.partition(|found| is_root(found));
    let mut next = 0;
    while let Some(&user) = used.get(next) {
        let words = words(model, user);
        used.extend(
            others.extract_if(.., |other| words.iter().any(|word| may_name(word.text, other))),
        );
        next += 1;
    }
    used
}

/// The keywords, names and punctuation of a declaration, at their places in its file.
pub fn code<'a>(model: &'a Model, declaration: &Declaration) -> Vec<Token<'a>> {
    let text =
        model.source(&declaration.path).map_or("", |source| &source.text[declaration.span.clone()]);
    let tokens = lexer::tokens(text).unwrap_or_default().into_iter().filter(Token::is_code);
    tokens.map(|token| Token { start: token.start + declaration.span.start, ..token }).collect()
}

fn words<'a>(model: &'a Model, declaration: &Declaration) -> Vec<Token<'a>> {
    code(model, declaration).into_iter().filter(|token| token.kind == Kind::Word).collect()
}

fn may_name(word: &str, declaration: &Declaration) -> bool {
    let (namespace, short) = declaration.name.rsplit_once('.').unwrap_or(("", &declaration.name));
    // A rule called `undo` is not used by everything that mentions the action `.undo`.
    if declaration.rule_name.is_some()
        && (word.starts_with("Action.") || word.starts_with('.') && !namespace.ends_with("Rule"))
    {
        return false;
    }
    word.split('.').any(|part| part == short)
}

/// The definition named by `field := name` in `model`, or else `model` itself.
pub fn field<'a>(model: &'a Model, field: &str) -> Option<&'a Declaration> {
    let used = used(model);
    let code = code(model, used.first()?);
    let value = code.windows(3).find_map(|three| {
        (three[0].text == field && three[1].text == ":=").then_some(three[2].text)
    });
    let value = value.unwrap_or(field);
    let named = used
        .iter()
        .filter(|found| found.name == value || found.name.ends_with(&format!(".{value}")));
    named.min_by_key(|found| found.name.len()).or(used.first()).copied()
}

/// A rule that is written but not listed would look checked, and not be.
pub fn check_rules_are_listed(model: &Model) -> Result<()> {
    let used = used(model);
    let in_rule_files = model.sources.iter().filter(|source| source.path.starts_with("Rule/"));
    let mut rules = in_rule_files
        .flat_map(|source| &source.declarations)
        .filter(|found| found.rule_name.is_some());
    let Some(rule) = rules.find(|rule| used.iter().all(|found| found.name != rule.name)) else {
        return Ok(());
    };
    let module = module_name(&rule.path);
    let problem = Problem::new(
        rule.name_span.clone(),
        format!("`model` leaves out the rule `{}`, so nothing checks it", rule.name),
    )
    .help(format!(
        "import `{module}` in {MODEL_FILE} and add `{}` to `rules`, or delete the rule",
        rule.name
    ));
    Err(model.error(&rule.path, problem))
}
