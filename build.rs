//! `include_dir!` does not notice added or changed files by itself.

fn main() {
    println!("cargo::rerun-if-changed=lean");
    println!("cargo::rerun-if-changed=fixtures");
    println!("cargo::rerun-if-changed=docs");
}
