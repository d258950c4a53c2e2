//! Prints a report. Text from a model or an archive reaches the terminal with no control characters.

use std::io::{self, Write};

use anstyle::{AnsiColor, Style};

use super::{LeanUsed, Real, Report, Rule, Solved, Verdict, failure, gap, profile, site};
use crate::author::seal::rule_name;
use crate::show::names::ShortNames;

const LABEL_WIDTH: usize = 10;
/// Starts each further line of text that an archive can choose. No line of a report starts so.
const CONTINUED: &str = "\n    | ";

impl Report {
    /// Errors and warnings go to stderr, and all else to stdout.
    pub fn print(&self, json: bool) -> io::Result<()> {
        let (mut out, mut err) = (anstream::stdout(), anstream::stderr());
        if json {
            // Outside strings JSON is ASCII, and inside them `\u` is an escape.
            let text = serde_json::to_string(self)?;
            let escaped = escape(&text, |c| format!("\\u{:04x}", u32::from(c)));
            return writeln!(out, "{escaped}");
        }
        let names = &self.short_names()?;
        self.print_warnings(names);
        write!(out, "{}", harmless(&site::table(&self.games)))?;
        let message = &self.quoted(self.message());
        let (word, colour) = match self.verdict() {
            Some(Verdict::Error) => {
                write!(out, "{}", harmless(&self.played))?;
                return headline(&mut err, "error", AnsiColor::Red, message);
            }
            Some(Verdict::Unchecked) => {
                let so_far = self.profile_text() + &self.solutions_text() + &self.played;
                write!(out, "{}", harmless(&so_far))?;
                return headline(&mut err, "unchecked", AnsiColor::Yellow, message);
            }
            None => {
                let plain = harmless(&(self.played.clone() + &self.own()));
                return write!(out, "{plain}{}", self.coloured);
            }
            Some(Verdict::Rejected) => ("rejected", AnsiColor::Red),
            Some(Verdict::Replayed) => ("replayed", AnsiColor::Cyan),
            Some(Verdict::Intact) => ("intact", AnsiColor::Cyan),
            Some(Verdict::Foreign) => ("foreign", AnsiColor::Cyan),
            Some(Verdict::Proved) => ("proved", AnsiColor::Green),
        };
        write!(out, "{}", emphasised(&harmless(&self.details(names))))?;
        headline(&mut out, word, colour, message)
    }

    /// Prints the warnings so far, before work that they may make the user stop.
    pub fn warn_now(&mut self) -> io::Result<()> {
        self.print_warnings(&self.short_names()?);
        self.warned = self.warnings.len();
        Ok(())
    }

    fn short_names(&self) -> io::Result<ShortNames> {
        ShortNames::new(&self.run_names).map_err(io::Error::other)
    }

    fn print_warnings(&self, names: &ShortNames) {
        for warning in self.warnings.iter().skip(self.warned) {
            let warning = self.quoted(&names.apply(warning));
            // A closed stderr is no reason to withhold the verdict.
            let _ = headline(&mut anstream::stderr(), "warning", AnsiColor::Yellow, &warning);
        }
    }

    fn quoted(&self, text: &str) -> String {
        match self.about.quotes_archive {
            true => text.replace('\n', CONTINUED),
            false => text.to_owned(),
        }
    }

    fn details(&self, names: &ShortNames) -> String {
        let gap = if self.played.is_empty() { "" } else { "\n" };
        let failures = names.apply(&failure::all(&self.failures));
        let mut text = [&self.played, gap, &failures].concat();
        for theorem in &self.theorems {
            // The author chooses the name, so it must not open the line.
            let keyword = if theorem.is_own { "theorem " } else { "" };
            let name = theorem.name.replace('\n', "\\n");
            let statement = theorem.statement.replace('\n', CONTINUED);
            let axioms = theorem.axioms.join(", ");
            text += &format!("{keyword}{name} : {statement}\n    axioms: [{axioms}]\n");
        }
        if !self.theorems.is_empty() {
            text += "\n";
        }
        text += &self.profile_text();
        text + &self.solutions_text() + &names.apply(&(self.figures() + &self.own()))
    }

    fn own(&self) -> String {
        self.real.as_ref().map_or_else(String::new, Real::text) + &self.own_text
    }

    fn profile_text(&self) -> String {
        self.profile.as_deref().map_or_else(String::new, profile::text)
    }

    fn solutions_text(&self) -> String {
        self.solved.as_ref().map_or_else(String::new, Solved::text)
    }

    fn figures(&self) -> String {
        let (about, figures) = (&self.about, self.figures.as_ref());
        let gaps = figures.iter().flat_map(|figures| &figures.gaps);
        let gaps = String::from_iter(
            gaps.map(|one| format!("\n{}", gap::in_words(one).replace('\n', "\\n"))),
        );
        let pixels = figures.and_then(|figures| figures.pixels);
        let parser = "trusted: the claims are about its readings, not about pixels";
        let no_loss = "none among the covered steps, so no way to lose is tested";
        let in_namespace = about.model_name.as_ref().filter(|name| *name != "model");
        rows([
            ("game", about.game_id.clone().or(about.game.clone())),
            ("model", in_namespace.map(|name| name.replace('\n', "\\n"))),
            ("levels", figures.map(|figures| figures.levels.to_string())),
            ("steps", figures.map(|figures| format!("{}{gaps}", figures.steps))),
            ("pixels", pixels.map(|p| format!("{} compared, {} ignored", p.compared, p.ignored))),
            ("parser", (about.parser_trusted == Some(true)).then(|| parser.to_owned())),
            ("reading", about.reading_type.clone()),
        ]) + &hit_rows(figures.map_or(&[], |figures| &figures.rules), "untested")
            + &rows([("losses", (self.losses == Some(0)).then(|| no_loss.to_owned()))])
            + &self.yours.text()
            + &rows([
                ("archive", about.archive.clone()),
                ("sha256", about.sha256.clone()),
                ("Lean", self.lean.as_ref().map(LeanUsed::text)),
            ])
    }
}

impl LeanUsed {
    fn text(&self) -> String {
        let (version, seconds) = (&self.lean_version, self.seconds);
        let place = if self.sandboxed { "in a sandbox" } else { "no sandbox" };
        let memory = self.peak_mb.map(|peak| format!(", {peak} MB"));
        format!("{version}, {place}, {seconds:.1} s{}", memory.unwrap_or_default())
    }
}

/// `label` heads the rules that have no hit.
pub(super) fn hit_rows(rules: &[Rule], label: &str) -> String {
    let hits = rules.iter().map(|rule| format!("{} {}", rule_name(&rule.name), rule.hits));
    let untested = rules.iter().filter(|rule| rule.hits == 0).map(|rule| rule_name(&rule.name));
    rows([("rule hits", listed(hits)), (label, listed(untested))])
}

/// A label and its value on each line. Labels without a value are left out.
pub fn rows<const N: usize>(rows: [(&str, Option<String>); N]) -> String {
    let indent = format!("\n  {:LABEL_WIDTH$}", "");
    let row = |(label, value): (&str, Option<String>)| {
        Some(format!("  {label:LABEL_WIDTH$}{}\n", value?.replace('\n', &indent)))
    };
    rows.into_iter().filter_map(row).collect()
}

/// Items between commas, on as many lines as they need.
pub fn listed(items: impl Iterator<Item = String>) -> Option<String> {
    let mut lines: Vec<String> = Vec::new();
    for item in items {
        match lines.last_mut() {
            Some(line) if line.len() + item.len() < 84 => *line += &format!(", {item}"),
            _ => lines.push(item),
        }
    }
    (!lines.is_empty()).then(|| lines.join(",\n"))
}

fn headline(to: &mut impl Write, word: &str, colour: AnsiColor, message: &str) -> io::Result<()> {
    let style = Style::new().bold().fg_color(Some(colour.into()));
    // A diagnostic in rustc's look comes with a word of its own.
    let message = emphasised(&harmless(message.strip_prefix("error: ").unwrap_or(message)));
    writeln!(to, "{style}{word}{style:#}: {message}")
}

/// Colours the start of each error and each counterexample, so that the eye finds them.
fn emphasised(text: &str) -> String {
    let style = Style::new().bold().fg_color(Some(AnsiColor::Red.into()));
    let is_title =
        |head: &str| head == "error" || head.starts_with('`') && head.ends_with("` fails");
    let line = |line: &str| match line.split_once(':') {
        Some((head, rest)) if is_title(head) => format!("{style}{head}{style:#}:{rest}"),
        _ => line.to_owned(),
    };
    text.split_inclusive('\n').map(line).collect()
}

fn harmless(text: &str) -> String {
    escape(text, |c| c.escape_default().to_string())
}

/// Spells out control characters but line breaks and tabs, and those that part or reorder text.
fn escape(text: &str, spell: impl Fn(char) -> String) -> String {
    let mut escaped = String::with_capacity(text.len());
    for c in text.chars() {
        let reorders = matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        if reorders || c.is_control() && !matches!(c, '\n' | '\t') {
            escaped += &spell(c);
        } else {
            escaped.push(c);
        }
    }
    escaped
}
