//! The models of `fixtures/`, which are inside the binary.

use std::collections::BTreeMap;
use std::path::Path;

use include_dir::{Dir, include_dir};

use super::manifest::{self, Manifest};
use super::{folder, problem};
use crate::base::Result;

static FIXTURES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/fixtures");

/// Sorted by name.
pub fn list() -> Vec<(String, Manifest)> {
    let described = |name: &str| {
        let text = FIXTURES.get_file(Path::new(name).join(manifest::FILE))?.contents_utf8()?;
        Some((name.to_owned(), Manifest::parse(text).ok()?))
    };
    names().into_iter().filter_map(described).collect()
}

/// Sorted.
pub fn names() -> Vec<&'static str> {
    let models = FIXTURES.dirs().filter(|dir| dir.contains(dir.path().join(manifest::FILE)));
    let mut names: Vec<&str> = models.filter_map(|dir| dir.path().to_str()).collect();
    names.sort_unstable();
    names
}

/// Every file of a built-in model, runs included.
pub fn files(name: &str) -> Option<BTreeMap<String, &'static [u8]>> {
    names().contains(&name).then(|| FIXTURES.get_dir(name))?.map(folder::embedded)
}

/// The size of its Lean files together.
pub fn lean_bytes(name: &str) -> usize {
    let lean = files(name).into_iter().flatten().filter(|(path, _)| path.ends_with(".lean"));
    lean.map(|(_, bytes)| bytes.len()).sum()
}

pub fn unpack<'a>(files: impl IntoIterator<Item = (String, &'a [u8])>, into: &Path) -> Result<()> {
    for (path, bytes) in files {
        let path = into.join(path);
        fs_err::create_dir_all(path.parent().unwrap_or(into))?;
        fs_err::write(path, bytes)?;
    }
    Ok(())
}

/// What to add to a message that says that `name` was not found.
pub fn suggestion(name: &str) -> String {
    let beside = models_beside(Path::new(name));
    match problem::closest(name, beside.iter().map(String::as_str).chain(names())) {
        Some(meant) => format!("did you mean `{meant}`?"),
        None => format!("the built-in models are: {}", names().join(", ")),
    }
}

/// The model folders in the folder that `path` would be in, spelled as `path` is.
fn models_beside(path: &Path) -> Vec<String> {
    let parent = path.parent().unwrap_or(path);
    let entries = Path::new(".").join(parent).read_dir().into_iter().flatten();
    let folders = entries.filter_map(|entry| Some(parent.join(entry.ok()?.file_name())));
    folders
        .filter(|folder| folder.join(manifest::FILE).is_file())
        .map(|folder| folder.display().to_string())
        .collect()
}

#[cfg(test)]
mod tests {
    use super::list;
    use crate::base::parallel;
    use crate::lean::{Kernel, Lean, Unit};
    use crate::model::source::module_name;
    use crate::model::{Model, join, library};

    #[test]
    fn every_model_and_its_help_compile_without_warnings() {
        let lean = Lean::for_tests();
        let compile = |name: &str, what: &str, text: &str, imports: &[&_]| {
            let (head, kernel) = ("set_option warningAsError true", Kernel::Now);
            let compiled = lean.compile(&Unit { name, what, imports, head, text, kernel });
            compiled.unwrap().unwrap_or_else(|errors| panic!("{what}: {errors:#?}"))
        };
        let modules = library::files_for_authors().into_iter();
        let modules = modules.map(|(path, _)| module_name(&path));
        let sources = library::sources(&Vec::from_iter(modules)).unwrap();
        let library = compile("Library", "the library", &join(&sources).text, &[]);
        let compiled = parallel::map(&list(), |(name, _)| {
            let model = Model::open(name)?;
            Ok(compile(
                "Game",
                name,
                &join(model.sources.iter().chain(&model.help)).text,
                &[&library],
            ))
        });
        compiled.unwrap();
    }
}
