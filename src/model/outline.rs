//! Finds a file's scopes and declarations from its tokens, without running Lean.

use std::ops::Range;

use super::lexer::{Kind, Token};
use super::problem::Problem;

#[derive(Clone, Debug)]
pub struct Declaration {
    pub path: String,
    /// The line of its keyword.
    pub line: usize,
    pub keyword: String,
    /// With its namespace.
    pub name: String,
    pub private: bool,
    pub doc: Option<String>,
    /// From its attributes to its end, without comments.
    pub code: String,
    /// The `name` field, if this defines a rule and spells the name out.
    pub rule_name: Option<String>,
    /// Where the name is written.
    pub name_span: Range<usize>,
    /// From its attributes to its end.
    pub span: Range<usize>,
}

impl Declaration {
    /// Without its namespace.
    pub fn short_name(&self) -> &str {
        self.name.rsplit('.').next().unwrap_or_default()
    }
}

pub struct Outline {
    pub declarations: Vec<Declaration>,
    pub closers: Vec<String>,
}

pub const DECLARING: [&str; 9] = [
    "def",
    "theorem",
    "abbrev",
    "structure",
    "class",
    "inductive",
    "instance",
    "opaque",
    "example",
];
const MODIFIERS: [&str; 9] = [
    "private",
    "protected",
    "public",
    "noncomputable",
    "partial",
    "nonrec",
    "scoped",
    "local",
    "class",
];
const SCOPING: [&str; 4] = ["namespace", "section", "mutual", "end"];
/// These are also terms or tactics, so they start a command only at the margin.
const AT_MARGIN: [&str; 6] = ["open", "variable", "set_option", "attribute", "universe", "export"];

/// Every name repeats its namespaces, so without a limit a small file could fill the memory.
const MAX_SCOPE_BYTES: usize = 1000;

struct Scope<'a> {
    keyword: &'a str,
    /// One component of the name. `namespace A.B` opens two scopes.
    name: Option<String>,
}

pub fn read(path: &str, text: &str, tokens: &[Token<'_>]) -> Result<Outline, Problem> {
    let code: Vec<Token<'_>> = tokens.iter().copied().filter(Token::is_code).collect();
    let keywords: Vec<usize> =
        (0..code.len()).filter(|&at| starts_command(text, &code, at)).collect();
    let mut scopes: Vec<Scope<'_>> = Vec::new();
    let mut declarations = Vec::new();
    for (number, &at) in keywords.iter().enumerate() {
        let end = keywords
            .get(number + 1)
            .map_or(code.len(), |&next| modifiers_start(&code, at + 1, next));
        let keyword = code[at];
        let name = code[at + 1..end].first().filter(|token| token.kind == Kind::Word);
        if SCOPING.contains(&keyword.text) {
            change_scope(&mut scopes, keyword, name)?;
        } else if let Some(name) =
            name.filter(|_| DECLARING.contains(&keyword.text) && keyword.text != "example")
        {
            let floor = number.checked_sub(1).map_or(0, |previous| keywords[previous] + 1);
            let start = modifiers_start(&code, floor, at);
            let span = code[start].start..code[end - 1].span().end;
            let first = tokens.partition_point(|token| token.start < span.start);
            declarations.push(Declaration {
                path: path.to_owned(),
                line: keyword.line,
                keyword: keyword.text.to_owned(),
                name: full_name(&scopes, name),
                private: code[start..at].iter().any(|token| token.text == "private"),
                doc: docstring(&tokens[..first]),
                code: without_comments(text, &span, &tokens[first..]),
                rule_name: rule_name(&code[at..end]),
                name_span: name.span(),
                span,
            });
        }
    }
    let closers = scopes.iter().rev().map(|scope| match &scope.name {
        Some(name) => format!("end {name}"),
        None => "end".to_owned(),
    });
    Ok(Outline { declarations, closers: closers.collect() })
}

fn starts_command(text: &str, code: &[Token<'_>], at: usize) -> bool {
    let token = code[at];
    let neighbour =
        |at: Option<usize>| at.and_then(|at| code.get(at)).map_or("", |token| token.text);
    let (previous, next) = (neighbour(at.checked_sub(1)), neighbour(Some(at + 1)));
    match token.text {
        "class" => !DECLARING.contains(&next),
        "instance" => !matches!(previous, "deriving" | "[" | ",") && !matches!(next, "]" | ","),
        word if DECLARING.contains(&word) || SCOPING.contains(&word) => true,
        word if AT_MARGIN.contains(&word)
            || (token.kind == Kind::Word && word.starts_with('#')) =>
        {
            token.start == 0 || text[..token.start].ends_with('\n')
        }
        _ => false,
    }
}

/// Steps back from a keyword over its modifiers and attributes, but not below `floor`.
fn modifiers_start(code: &[Token<'_>], floor: usize, keyword: usize) -> usize {
    let mut start = keyword;
    while start > floor && MODIFIERS.contains(&code[start - 1].text) {
        start -= 1;
    }
    let before = &code[floor..start];
    let closed = before.last().is_some_and(|token| token.text == "]");
    match before.iter().rposition(|token| token.text == "[") {
        Some(open) if closed && open > 0 && before[open - 1].text == "@" => floor + open - 1,
        _ => start,
    }
}

/// The components of a name, quoted only where Lean needs it.
fn spelled_parts(name: &Token<'_>) -> Vec<String> {
    let spell = |part: String| {
        let quoted = format!("«{part}»");
        if name.text.contains(&quoted) { quoted } else { part }
    };
    name.name_parts().into_iter().map(spell).collect()
}

fn change_scope<'a>(
    scopes: &mut Vec<Scope<'a>>,
    keyword: Token<'a>,
    name: Option<&Token<'_>>,
) -> Result<(), Problem> {
    let name = name.filter(|name| name.line == keyword.line || keyword.text == "namespace");
    let names: Vec<Option<String>> = match name {
        Some(name) => spelled_parts(name).into_iter().map(Some).collect(),
        None => vec![None],
    };
    if keyword.text != "end" {
        scopes.extend(names.into_iter().map(|name| Scope { keyword: keyword.text, name }));
        let bytes = scopes.iter().map(|scope| 1 + scope.name.as_ref().map_or(0, String::len));
        return match bytes.sum::<usize>() > MAX_SCOPE_BYTES {
            true => Err(Problem::new(
                keyword.span(),
                format!("the names of the open scopes pass the limit of {MAX_SCOPE_BYTES} bytes"),
            )),
            false => Ok(()),
        };
    }
    // Lean itself reports an `end` with the wrong name.
    let kept = scopes.len().checked_sub(names.len()).ok_or_else(|| {
        Problem::new(keyword.span(), "this `end` closes nothing that the file opened")
    })?;
    scopes.truncate(kept);
    Ok(())
}

fn full_name(scopes: &[Scope<'_>], name: &Token<'_>) -> String {
    if let Some(absolute) = name.text.strip_prefix("_root_.") {
        return absolute.to_owned();
    }
    let namespaces = scopes.iter().filter(|scope| scope.keyword == "namespace");
    let parts: Vec<&str> =
        namespaces.filter_map(|scope| scope.name.as_deref()).chain([name.text]).collect();
    parts.join(".")
}

fn docstring(before: &[Token<'_>]) -> Option<String> {
    let token = before.iter().rfind(|token| token.kind != Kind::Comment)?;
    let inside = token.text.strip_prefix("/--")?.strip_suffix("-/")?;
    Some(inside.trim().to_owned())
}

fn without_comments(text: &str, span: &Range<usize>, from: &[Token<'_>]) -> String {
    let mut code = String::new();
    let mut copied = span.start;
    for comment in
        from.iter().take_while(|token| token.start < span.end).filter(|token| !token.is_code())
    {
        code.push_str(&text[copied..comment.start]);
        copied = comment.span().end;
    }
    code.push_str(&text[copied..span.end]);
    let lines: Vec<&str> =
        code.lines().map(str::trim_end).filter(|line| !line.is_empty()).collect();
    lines.join("\n")
}

/// `code` starts at the keyword. Only a declaration without parameters can be a rule.
fn rule_name(code: &[Token<'_>]) -> Option<String> {
    let [keyword, _, colon, head, body @ ..] = code else {
        return None;
    };
    if !matches!(keyword.text, "def" | "abbrev") || colon.text != ":" {
        return None;
    }
    let field = body.windows(3).find(|three| three[0].text == "name" && three[1].text == ":=");
    let literal = match head.text.trim_start_matches("GenLean.") {
        "Rule" => field
            .map(|three| &three[2])
            .or_else(|| body.iter().find(|token| token.kind == Kind::Text))?,
        "List" | "Array" => return None,
        // The type may be the author's abbreviation of `Rule`.
        _ if body.iter().any(|token| token.text == "rules") => return None,
        _ => &field.filter(|_| body.iter().any(|token| token.text == "guard"))?[2],
    };
    serde_json::from_str(literal.text).ok()
}
