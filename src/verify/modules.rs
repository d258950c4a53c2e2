//! Compiles the sections of a sealed file. What Lean says here can fail the file, and never pass it.

use std::ops::Range;

use super::Fault;
use crate::base::{Result, digest, parallel, unchecked};
use crate::format::v1::reference::{self, OPTIONS};
use crate::format::v1::{Section, Sections, join};
use crate::format::{Kind, SEALED};
use crate::lean::{self, Kernel, Lean, Module, Program, Trusted, Unit};

/// Switches on `lean/Audit/Guard.lean`. A text that starts with `in` meets the `end`, and is refused.
const GUARDED: &str = "open scoped GenLean.Checked.Guard section end";
/// A module that acts on import. An `#eval` would come too late: it takes instances from the library.
const NO_CODE: &str = "initialize GenLean.Checked.Guard.generateNoCode \
    attribute [macro Lean.Parser.Attr.simple] GenLean.Checked.Guard.ignoreCsimp";
const FILE_END: &str = "\n--\u{1c}\nend";

/// A model, compiled on the library that is sealed with it.
#[derive(Clone)]
pub struct Subject {
    pub contract: Trusted,
    pub guard: Trusted,
    /// The library and the model that are judged. None of the author's code ran to make them.
    pub(super) judged: [Module; 2],
    /// The same text with its code, on which evidence is gathered and compiled.
    pub library: Module,
    pub model: Module,
    /// Each file of the model, with its lines as the auditor counts them.
    pub(super) files: Vec<(String, Range<usize>)>,
}

pub fn contract(lean: &Lean, kind: Kind) -> Result<Trusted> {
    lean.ours("Contract", "the claims", &[], &[OPTIONS, reference::claims(kind)].concat())
}

pub fn data(lean: &Lean, contract: &Trusted, text: &str) -> Result<Trusted> {
    lean.ours("Data", "the recorded play", &[contract], &[OPTIONS, text].concat())
}

/// `text` must be made of this release's files. It may then be cached, and is audited all the same.
pub fn our_library(lean: &Lean, contract: &Trusted, text: &str) -> Result<Trusted> {
    lean.ours("Library", "gen-lean's library", &[contract], &[OPTIONS, text].concat())
}

/// The line of the sealed file from which its library is not made of this release's files.
pub fn library_differs_at(library: &Section) -> Option<usize> {
    let (mut rest, mut seen) = (&*library.text, Vec::new());
    while let Some(path) = join::next_path(rest).filter(|path| !seen.contains(path))
        && let Some(text) = lean::source(path).filter(|_| path.starts_with("GenLean"))
        && let Some(after) = rest.strip_prefix(&(join::opened(path, text).0 + "end\n\n"))
    {
        seen.push(path);
        rest = after;
    }
    let known = &library.text[..library.text.len() - rest.len()];
    (!rest.is_empty()).then(|| library.offset + known.matches('\n').count() + 1)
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
        let both = |guard: &Module| -> Result<_, Fault> {
            let guarded = |name, what, below: &Module, text: &str, offset| {
                let (head, imports) = (&[OPTIONS, GUARDED].concat(), &[below, guard]);
                let unit = Unit { name, what, imports, head, text, kernel: Kernel::Later };
                compile(lean, unit, offset)
            };
            let Section { text: shared, offset } = library;
            let library = match library_differs_at(library) {
                None => Module::clone(&*our_library(lean, contract, shared)?),
                Some(_) => guarded("Library", "the library", contract, shared, *offset)?,
            };
            let offset = model.first().map_or(0, |(_, first)| first.offset);
            let model = guarded("Model", "the model", &library, &text, offset)?;
            Ok([library, model])
        };
        let (judged, runnable) = parallel::both(|| both(&no_code), || both(&guard));
        let ([library, model], judged) = (runnable?, judged?);
        Ok(Self { contract: contract.clone(), guard, judged, library, model, files })
    }

    /// Checks that use private names of the model compile only in one module with it. That module is
    /// audited after `model`, and of two declarations with one name the auditor keeps the first.
    pub(super) fn checks(
        &self,
        lean: &Lean,
        data: &Trusted,
        sections: &Sections,
        text: &str,
    ) -> Result<Module, Fault> {
        let (name, what, imports) = ("Checks", SEALED, &[data, &self.model]);
        let unit = Unit { name, what, imports, head: OPTIONS, text, kernel: Kernel::Later };
        let files = sections.model.iter().map(|(_, file)| &*file.text);
        match compile(lean, unit, sections.checks.offset) {
            Err(Fault::Uncompiled(_)) if files.clone().any(|file| file.contains("private")) => {
                let text = &String::from_iter(files.chain([text]));
                let unit = Unit { name: "Model", text, imports: &[data, &self.library], ..unit };
                compile(lean, unit, sections.model[0].1.offset)
            }
            apart => apart,
        }
    }
}

fn compile(lean: &Lean, unit: Unit, offset: usize) -> Result<Module, Fault> {
    lean.compile(&unit)?.map_err(|mut errors| {
        for error in &mut errors {
            error.line += offset;
            error.end = error.end.map(|(line, column)| (line + offset, column));
        }
        Fault::Uncompiled(errors)
    })
}
