//! Gives the cache a name for this code, and tells Cargo what is inside the binary.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;
use std::{fs, io};

use walkdir::WalkDir;

/// All that can change how a cached result is made.
const CODE: [&str; 7] =
    ["Cargo.lock", "Cargo.toml", "askama.toml", "lean", "python/bridge.py", "src", "templates"];
/// Only inputs. A built-in model is in the keys of its own results, like any other model.
const DATA: [&str; 2] = ["docs", "fixtures"];

fn main() -> io::Result<()> {
    // `include_dir!` does not notice added or changed files by itself.
    for path in CODE.iter().chain(&DATA) {
        println!("cargo::rerun-if-changed={path}");
    }
    println!("cargo::rustc-env=GEN_LEAN_CODE={:016x}", code_hash(Path::new("."))?);
    Ok(())
}

pub fn code_hash(root: &Path) -> io::Result<u64> {
    let mut hasher = DefaultHasher::new();
    for entry in CODE.iter().flat_map(|path| WalkDir::new(root.join(path)).sort_by_file_name()) {
        let entry = entry?;
        if entry.path().is_file() {
            (entry.path().strip_prefix(root).ok(), fs::read(entry.path())?).hash(&mut hasher);
        }
    }
    Ok(hasher.finish())
}
