//! Runs the search in Lean's interpreter. It is trusted for nothing.

use askama::Template;
use serde::{Deserialize, Serialize};

use super::certificate::{Certificate, Entry};
use super::proof::REPR_ADVICE;
use super::{Effort, Level, Solver};
use crate::author::progress::{self, Stage};
use crate::author::replay::Start;
use crate::author::seal::term;
use crate::base::{Result, bail};
use crate::format::Kind;
use crate::lean::Program;
use crate::play::Action;
use crate::verify::WrittenAction;

/// A move in a help's game costs the interpreter far less than it costs the kernel, so it may find a
/// win that the planner has missed. Where a win is known, it looks only for one that can be proved.
const AIDED_SEARCH_FACTOR: u64 = 10;

/// What the search made of a level.
#[derive(Default, Serialize, Deserialize)]
pub struct Found {
    pub win: Option<Vec<Action>>,
    /// It settles the level, or gives a lower bound where there is an obstacle.
    pub certificate: Option<Certificate>,
    /// Why the level is not settled.
    pub obstacle: Option<String>,
    /// No win is shorter, as far as the search has seen.
    pub least: usize,
}

#[derive(Template)]
#[template(path = "solve/search.lean", escape = "none")]
struct Main<'a> {
    model: String,
    parsed: bool,
    level: usize,
    first: &'a str,
    known: String,
    search_moves: u64,
    effort: Effort,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Line {
    Progress {
        states: usize,
        least: usize,
        moves: u64,
    },
    /// The states and the moves of a certificate so far.
    Listed(usize, u64),
    LeftOut(()),
    /// The place of a check of the help that is false.
    Unfit(usize),
    Won(Vec<WrittenAction>),
    Tired(usize),
    Unplayable(usize),
    TooLarge(()),
    Certificate(Certificate),
    Entry(Entry),
}

impl Solver<'_> {
    /// Starts from the win in `found`, and fills that as it goes, so that a win outlives a limit that is reached after it.
    pub(super) fn search(
        &self,
        level: &Level,
        is_plan_final: bool,
        found: &mut Found,
    ) -> Result<()> {
        let factor = if self.is_aided() && !is_plan_final { AIDED_SEARCH_FACTOR } else { 1 };
        let main = Main {
            model: self.model.model_name(),
            parsed: self.sealed.plan.kind == Kind::Parsed,
            level: level.number,
            first: &level.first,
            known: term::actions(found.win.as_deref().unwrap_or_default()),
            search_moves: u64::from(self.effort.proof) * factor,
            effort: self.effort,
        };
        let text = main.render()? + &Start { entry: "GenLean.Solver.entry" }.render()?;
        let imports =
            Vec::from_iter([&self.help, &*self.searcher].into_iter().chain(&self.readings));
        let mut key = vec![text.as_bytes()];
        key.extend(imports.iter().map(|module| module.key().as_bytes()));
        *found = self.lean.cache().json(&key, || {
            let program = Program {
                doing: &format!("searching level {}", level.number + 1),
                text: &text,
                imports: &imports,
                reads: &[],
                args: &[],
            };
            self.listen(&program, level.number + 1, main.search_moves, found)?;
            if let Some(printed) = found.certificate.take() {
                found.certificate = printed.in_plain_terms(&self.model);
                if found.certificate.is_none() {
                    found.blocked(format!("the search printed no Lean terms; {REPR_ADVICE}"));
                }
            }
            Ok(std::mem::take(found))
        })?;
        Ok(())
    }

    fn listen(&self, program: &Program, level: usize, most: u64, found: &mut Found) -> Result<()> {
        let mut stage: Option<Stage> = None;
        let mut other = String::new();
        let mut show = |news: String| {
            let name = format!("Searching level {level} for a proof");
            stage.get_or_insert_with(|| progress::stage(&name)).update(&format!("{name}: {news}"));
        };
        let finished = self.lean.run(program, &mut |line| match serde_json::from_str(line) {
            Ok(Line::Progress { states, least, moves }) => show(format!(
                "{moves} of {most} moves, {states} states, no win under {least} actions"
            )),
            Ok(Line::Listed(states, moves)) => {
                show(format!("its certificate has {states} states, and {moves} moves"));
            }
            Ok(line) => found.hear(line, self.effort.proof),
            Err(_) => other += &format!("{line}\n"),
        })?;
        if !finished.status.success() {
            bail!(
                "Lean could not search level {level}. The model and its help must not panic on any \
                 action, as `xs[i]!` does out of range.\n{other}{}",
                finished.stderr.trim_end()
            );
        }
        Ok(())
    }
}

impl Found {
    fn hear(&mut self, line: Line, effort: u32) {
        if let Line::Tired(least) | Line::Unplayable(least) = line {
            self.least = least;
        }
        match line {
            Line::Progress { .. } | Line::Listed(..) => {}
            Line::Won(actions) => self.win = Some(actions.into_iter().map(|action| action.0).collect()),
            Line::Certificate(certificate) => self.certificate = Some(certificate),
            Line::Entry(entry) => {
                if let Some(certificate) = &mut self.certificate {
                    certificate.entries.push(entry);
                }
            }
            Line::LeftOut(()) => self.blocked("the model's `level` gives `none` for it".into()),
            Line::Unfit(check) => self.blocked(format!(
                "check {} of the help is false on this level",
                check + 1
            )),
            Line::Tired(least) => self.blocked(format!(
                "a full search needs more than --effort {effort}; it saw no win under {least} actions"
            )),
            Line::Unplayable(least) => self.blocked(format!(
                "the help allows a win of {least} actions, and the search found none that the model can play"
            )),
            Line::TooLarge(()) => {
                self.least = self.win.as_ref().map_or(0, Vec::len);
                self.blocked(format!(
                    "the search was complete, but its certificate has more moves than --effort {effort}"
                ));
            }
        }
    }

    /// Adds to the reasons why the level is not settled.
    pub(super) fn blocked(&mut self, why: String) {
        let reasons = Vec::from_iter(self.obstacle.take().into_iter().chain([why]));
        self.obstacle = Some(reasons.join("\n"));
    }
}
