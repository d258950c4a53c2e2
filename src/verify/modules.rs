//! Compiles the sections of a sealed file. What Lean says here can fail the file, and never pass it.

use std::ops::Range;

use super::Fault;
use crate::base::{Result, digest, unchecked};
use crate::format::v1::reference::{self, OPTIONS};
use crate::format::v1::{Sealed, Section, Sections, join};
use crate::format::{Kind, SEALED};
use crate::lean::{self, Kernel, Lean, Message, Module, Program, Trusted, Unit};

/// Switches on `lean/Audit/Guard.lean`. A text that starts with `in` meets the `end`, and is refused.
const GUARDED: &str = "open scoped GenLean.Checked.Guard section end";
/// A module that acts on import. An `#eval` would come too late: it takes instances from the library.
const NO_CODE: &str = "initialize GenLean.Checked.Guard.generateNoCode \
    attribute [macro Lean.Parser.Attr.simple] GenLean.Checked.Guard.ignoreCsimp";
const AT_LEAST: &str = "def Solved.AtLeast (m : Model) (b : m.Board) (w : m.World) (least : Nat) :=
    ∀ actions, Legal actions → Wins (m.step b) w actions → least ≤ actions.length";
const FILE_END: &str = "\n--\u{1c}\nend";

/// A model, compiled on the library that is sealed with it.
#[derive(Clone)]
pub struct Subject {
    pub contract: Trusted,
    pub guard: Trusted,
    /// The library and the model that are judged. None of the author's code ran to make them.
    pub judged: [Module; 2],
    texts: [Section; 2],
    /// Each file of the model, with its lines as the auditor counts them.
    pub(super) files: Vec<(String, Range<usize>)>,
}

pub fn contract(lean: &Lean, kind: Kind) -> Result<Trusted> {
    lean.ours("Contract", "the claims", &[], &[OPTIONS, reference::claims(kind)].concat())
}

pub fn data(lean: &Lean, contract: &Trusted, text: &str) -> Result<Trusted> {
    lean.ours("Data", "the recorded play", &[contract], &[OPTIONS, text].concat())
}

/// The recorded play, and the claim of a lower bound, which format 1 lacks.
pub fn data_for_level(sealed: &Sealed) -> String {
    format!("{}\nnamespace {}\n{AT_LEAST}", sealed.data, sealed.plan.kind.namespace())
}

/// `text` must be made of this release's files. It may then be cached, and is audited all the same.
pub fn our_library(lean: &Lean, contract: &Trusted, text: &str) -> Result<Trusted> {
    lean.ours("Library", "gen-lean's library", &[contract], &[OPTIONS, text].concat())
}

/// The line of the sealed file from which its library is not made of this release's files, less
/// some of their declarations.
pub fn library_differs_at(library: &Section) -> Option<usize> {
    let (mut rest, mut seen) = (&*library.text, Vec::new());
    while let Some(path) = join::next_path(rest).filter(|path| !seen.contains(path))
        && let Some(text) = lean::source(path).filter(|_| path.starts_with("GenLean"))
        && let Some(after) = (join::opened(path, text).0 + "end\n\n")
            .split_inclusive("\n\n")
            .try_fold(rest, |rest, it| rest.strip_prefix(it).or(declares(it).then_some(rest)))
    {
        seen.push(path);
        rest = after;
    }
    let known = &library.text[..library.text.len() - rest.len()];
    (!rest.is_empty()).then(|| library.offset + known.matches('\n').count() + 1)
}

/// Whether a paragraph of our library starts as a declaration does. A test holds each to just that.
pub fn declares(paragraph: &str) -> bool {
    let starts = ["/-- ", "@[", "def ", "theorem ", "private ", "instance", "scoped instance "];
    starts.iter().any(|start| paragraph.starts_with(start))
}

/// The guard, hooked to every kind of command that this Lean has.
fn guard(lean: &Lean) -> Result<Trusted> {
    let source = |path| lean::source(path).unwrap_or_default();
    let (doing, text) = ("listing Lean's commands", source("Audit/Commands.lean"));
    let hooks = lean.shared_cache().json(&[text.as_bytes()], || {
        let program = Program { doing, text, imports: &[], reads: &[], args: &[] };
        let mut hooks = String::new();
        match lean.run(&program, &mut |line| hooks.extend([line, "\n"]))? {
            ended if ended.status.success() => Ok(hooks),
            ended => unchecked!("{doing} failed: {hooks}{}", ended.stderr),
        }
    })?;
    lean.ours("Guard", "gen-lean's auditor", &[], &[source("Audit/Guard.lean"), &hooks].concat())
}

impl Subject {
    pub fn compile(
        lean: &Lean,
        contract: &Trusted,
        library: &Section,
        model: &[(String, Section)],
    ) -> Result<Self, Fault> {
        let guard = guard(lean)?;
        // One line comes before the text. A blank line comes before the `end`s of a section.
        let (mut text, mut files, mut line) = (String::new(), Vec::new(), 2);
        for (path, section) in model {
            let (own, ends) = section.text.rsplit_once("\n\nend").unwrap_or((&section.text, ""));
            // No text holds its own digest, so only the last `end` can close a section of that name.
            let name = format!(" file_{}", digest::sha256(section.text.as_bytes()));
            let own = own.replacen("section", &format!("section{name}"), 1);
            text.extend([&own, FILE_END, ends.trim_end(), &name, "\n\n"]);
            files.push((path.clone(), line..line + section.text.matches('\n').count()));
            line = files[files.len() - 1].1.end;
        }
        let no_code = lean.ours("NoCode", "gen-lean's auditor", &[&guard], NO_CODE)?;
        let offset = model.first().map_or(0, |(_, first)| first.offset);
        let texts = [library.clone(), Section { text, offset }];
        let judged = under(lean, contract, &no_code, &texts)?;
        Ok(Self { contract: contract.clone(), guard, judged, texts, files })
    }

    /// The library and the model with their code, on which evidence is gathered.
    pub fn runnable(&self, lean: &Lean) -> Result<[Module; 2], Fault> {
        under(lean, &self.contract, &self.guard, &self.texts)
    }

    /// Few checks need the model's code. Those that use its private names compile only in one module
    /// with it, which is audited after it: of two declarations with one name the first is kept.
    pub fn checks(
        &self,
        lean: &Lean,
        data: &Module,
        sections: &Sections,
        lemmas: Option<&Module>,
        text: &str,
    ) -> Result<Module, Fault> {
        let on = |below: &Module, name, text: &str, offset| {
            let (imports, what) =
                (&Vec::from_iter([data, below].into_iter().chain(lemmas)), SEALED);
            let unit = Unit { name, what, imports, head: OPTIONS, text, kernel: Kernel::Later };
            compile(lean, unit, offset)
        };
        let files = sections.model.iter().map(|(_, file)| &*file.text);
        let offset = sections.checks.offset;
        // With no code, `#eval` would do nothing and say nothing.
        match (!text.contains("#eval")).then(|| on(&self.judged[1], "Checks", text, offset)) {
            Some(settled @ (Ok(_) | Err(Fault::Stopped(_)))) => settled,
            _ if files.clone().any(|file| file.contains("private")) => {
                let text = &String::from_iter(files.chain([text]));
                on(&self.runnable(lean)?[0], "Model", text, self.texts[1].offset)
            }
            _ => on(&self.runnable(lean)?[1], "Checks", text, offset),
        }
    }
}

/// Compiles a library and a model under a guard.
fn under(
    lean: &Lean,
    contract: &Trusted,
    guard: &Module,
    [library, model]: &[Section; 2],
) -> Result<[Module; 2], Fault> {
    let guarded = |name, what, below: &Module, Section { text, offset }: &Section| {
        let (head, imports) = (&[OPTIONS, GUARDED].concat(), &[below, guard]);
        compile(lean, Unit { name, what, imports, head, text, kernel: Kernel::Later }, *offset)
    };
    let library = match library_differs_at(library) {
        None if let Ok(ours) = our_library(lean, contract, &library.text) => Module::clone(&ours),
        _ => guarded("Library", "the library", contract, library)?,
    };
    let model = guarded("Model", "the model", &library, model)?;
    Ok([library, model])
}

fn compile(lean: &Lean, unit: Unit, offset: usize) -> Result<Module, Fault> {
    let placed = |errors: Vec<Message>| errors.into_iter().map(|it| it.below(offset)).collect();
    lean.compile(&unit)?.map_err(|errors| Fault::Uncompiled(placed(errors)))
}
