//! Measures gen-lean against plain Lean and Python, and prints the ratios as a Markdown table.
//!
//! `cargo bench` runs every section, and `cargo bench -- edit read` only those named.

mod asking;
mod bench;
mod measure;
mod planning;
mod probing;
mod proving;
mod reading;
mod repeating;
mod table;

use anyhow::{Result, ensure};

use bench::Bench;

type Section = fn(&mut Bench) -> Result<()>;

const SECTIONS: [(&str, Section); 15] = [
    ("baseline", proving::against_the_published_style),
    ("plain", proving::plain_lean),
    ("games", proving::every_game),
    ("build", proving::build),
    ("verify", proving::verify),
    ("edit", proving::edit_loop),
    ("kept", repeating::kept_proofs),
    ("site", repeating::site),
    ("watch", repeating::watching),
    ("scale", proving::more_steps),
    ("read", reading::largest_recording),
    ("look", reading::looking),
    ("python", asking::from_python),
    ("probe", probing::planted_mistakes),
    ("plan", planning::without_proofs),
];

fn main() -> Result<()> {
    // Cargo adds `--bench`.
    let arguments = std::env::args().skip(1);
    let wanted: Vec<String> = arguments.filter(|word| !word.starts_with('-')).collect();
    let names = SECTIONS.map(|(name, _)| name);
    for name in &wanted {
        ensure!(
            names.contains(&name.as_str()),
            "there is no section `{name}`: choose from {}",
            names.join(", ")
        );
    }
    let mut bench = Bench::new()?;
    table::header();
    for (name, section) in SECTIONS {
        if wanted.is_empty() || wanted.iter().any(|word| word == name) {
            section(&mut bench)?;
        }
    }
    Ok(())
}
