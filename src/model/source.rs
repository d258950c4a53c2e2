//! One Lean file, and what the generator needs to know of it.

use std::ops::Range;

use super::lexer::{self, Kind, Token};
use super::outline::{self, Declaration};
use super::problem::Problem;

/// `Obj.Piece` for `Obj/Piece.lean`.
pub fn module_name(path: &str) -> String {
    path.trim_end_matches(".lean").replace('/', ".")
}

/// The layers are compiled one after another, so an edit to a rule leaves the core cached.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Layer {
    Core,
    Rules,
    Proofs,
    /// Help for the solver, which nothing else compiles.
    Help,
}

#[derive(Clone, Debug)]
pub struct Import {
    /// As in `Obj.Piece`.
    pub module: String,
    /// As in `Obj/Piece.lean`.
    pub path: String,
    /// The keyword and the name.
    pub span: Range<usize>,
}

#[derive(Clone, Debug)]
pub struct Source {
    pub path: String,
    pub text: String,
    pub imports: Vec<Import>,
    pub layer: Layer,
    pub declarations: Vec<Declaration>,
    /// The `end` commands for the scopes that the file leaves open.
    pub(super) closers: Vec<String>,
}

impl Source {
    /// The layer is that of the path alone, until the imports have been followed.
    pub(super) fn parse(path: &str, text: &str) -> Result<Self, Problem> {
        let tokens = lexer::tokens(text)?;
        let outline = outline::read(path, text, &tokens)?;
        let layer = match path.split('/').next() {
            Some("Proof") => Layer::Proofs,
            Some("Solve") => Layer::Help,
            Some("Rule" | super::MODEL_FILE) => Layer::Rules,
            _ => Layer::Core,
        };
        Ok(Self {
            path: path.to_owned(),
            text: text.to_owned(),
            imports: imports(&tokens)?,
            layer,
            declarations: outline.declarations,
            closers: outline.closers,
        })
    }
}

fn imports(tokens: &[Token<'_>]) -> Result<Vec<Import>, Problem> {
    let mut code = tokens.iter().filter(|token| token.is_code()).peekable();
    if let Some(header) = code.next_if(|token| matches!(token.text, "module" | "prelude")) {
        let title = format!("a model's file cannot start with `{}`", header.text);
        return Err(
            Problem::new(header.span(), title).help("remove it, and use plain `import` lines")
        );
    }
    let mut imports = Vec::new();
    while let Some(keyword) = code.next_if(|token| token.text == "import") {
        let name = code
            .next_if(|token| token.kind == Kind::Word)
            .ok_or_else(|| Problem::new(keyword.span(), "`import` needs the name of a module"))?;
        let parts = name.name_parts();
        imports.push(Import {
            module: parts.join("."),
            path: format!("{}.lean", parts.join("/")),
            span: keyword.start..name.span().end,
        });
    }
    match code.find(|token| token.text == "import") {
        Some(late) => Err(Problem::new(late.span(), "imports must come first in a file")),
        None => Ok(imports),
    }
}
