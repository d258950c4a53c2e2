//! Our check of an archive, the commands with which a reader repeats it, and what they print.

use anyhow::{Context, Result};
use shlex::try_quote;

use super::{Build, Cost, Download};
use crate::author::seal::guard_hits;
use crate::verify::Theorem;

/// The claims whose axioms the recipe asks Lean for, where the model has them.
const ASKED: [&str; 4] = ["consistent", "faithful", "grounded", "guard_hits"];
/// It has a file of its own, for `scripts/test-python` to run.
const INSTALL: &str = include_str!("../../../templates/page/install.txt");

pub struct Check {
    pub seal: String,
    pub cost: Cost,
    /// The last line of the report, if it says `proved`.
    verdict: Option<String>,
    guard_hits: String,
    asked: Vec<Theorem>,
}

pub struct Recipe {
    pub install: &'static str,
    pub verify: Session,
    /// The command that also plays the real game.
    pub games: String,
    pub lean: Session,
}

pub struct Session {
    pub commands: String,
    /// `None` if nothing was proved, since we then do not know.
    pub output: Option<String>,
}

impl Check {
    pub fn new(build: &Build) -> Result<Self> {
        let Build { report, cost, .. } = *build;
        let hits = (build.figures.rules.iter()).map(|rule| (rule.name.clone(), rule.hits));
        let asked = (report.theorems.iter()).filter(|theorem| ASKED.contains(&&*theorem.name));
        let message = build.proved.map(|_| report.message());
        Ok(Self {
            seal: report.about.sha256.clone().context("the build has no seal")?,
            cost: cost.clone(),
            verdict: message.map(|message| format!("proved: {message}")),
            guard_hits: guard_hits(&Vec::from_iter(hits)),
            asked: asked.cloned().collect(),
        })
    }

    pub fn recipe(&self, download: Option<&Download>) -> Result<Recipe> {
        let seal = &self.seal;
        let (archive, enter) = match download {
            Some(download) => {
                let (zip, folder) = (argument(&download.zip)?, argument(&download.folder)?);
                // Without `-n`, a question about an earlier copy would swallow the pasted lines.
                let enter = format!("unzip -qn {zip}\ncd {folder}/formal");
                (zip, enter)
            }
            None => (".".to_owned(), "cd formal".to_owned()),
        };
        let asked = match &self.asked[..] {
            [] => "consistent guard_hits".to_owned(),
            asked => Vec::from_iter(asked.iter().map(|theorem| &*theorem.name)).join(" "),
        };
        let axioms = String::from_iter(self.asked.iter().map(printed_axioms));
        // Inside the archive, the games would be files that it does not list.
        let games = if download.is_some() { "environment_files" } else { "../environment_files" };
        let verify = format!("gen-lean verify {archive} --sha256 {seal}");
        Ok(Recipe {
            install: INSTALL.trim_end(),
            games: format!("{verify} --games {games}"),
            verify: Session { commands: verify, output: self.verdict.clone() },
            // It leaves no file in the archive, which `verify` would then find.
            lean: Session {
                commands: format!(
                    "{enter}\nsha256sum Game.lean\n\
                     printf '#print axioms %s\\n' {asked} | cat Game.lean - | lean --stdin"
                ),
                output: (self.verdict.as_ref())
                    .map(|_| format!("{seal}  Game.lean\n{}{axioms}", self.guard_hits)),
            },
        })
    }
}

fn printed_axioms(Theorem { name, axioms, .. }: &Theorem) -> String {
    match axioms.join(", ").as_str() {
        "" => format!("\n'{name}' does not depend on any axioms"),
        axioms => format!("\n'{name}' depends on axioms: [{axioms}]"),
    }
}

/// A path that neither the shell nor the command reads as anything else.
fn argument(path: &str) -> Result<String> {
    let start = if path.starts_with('-') { "./" } else { "" };
    Ok(try_quote(&format!("{start}{path}"))?.into_owned())
}
