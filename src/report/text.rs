//! Prints a report. Text from a model or an archive reaches the terminal with no control characters.

use std::fmt::{self, Display};
use std::io::{self, Write};

use anstyle::{AnsiColor, Style};

use super::{Levels, Report, Steps, Verdict, failure};

const LABEL_WIDTH: usize = 10;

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
        for warning in &self.warnings {
            // A closed stderr is no reason to withhold the verdict.
            let _ = headline(&mut err, "warning", AnsiColor::Yellow, warning);
        }
        let message = self.message.as_deref().unwrap_or_default();
        let (word, colour) = match self.verdict {
            Some(Verdict::Error) => return headline(&mut err, "error", AnsiColor::Red, message),
            Some(Verdict::Unchecked) => {
                write!(out, "{}", harmless(&self.solutions_text()))?;
                return headline(&mut err, "unchecked", AnsiColor::Yellow, message);
            }
            None => return write!(out, "{}", harmless(&self.own_text)),
            Some(Verdict::Rejected) => ("rejected", AnsiColor::Red),
            Some(Verdict::Replayed) => ("replayed", AnsiColor::Cyan),
            Some(Verdict::Intact) => ("intact", AnsiColor::Cyan),
            Some(Verdict::Foreign) => ("foreign", AnsiColor::Cyan),
            Some(Verdict::Proved) => ("proved", AnsiColor::Green),
        };
        write!(out, "{}", emphasised(&harmless(&self.details())))?;
        headline(&mut out, word, colour, message)
    }

    fn details(&self) -> String {
        let mut text = failure::all(&self.failures);
        for theorem in &self.theorems {
            let statement = theorem.statement.replace('\n', "\n    ");
            let axioms = theorem.axioms.join(", ");
            text += &format!("{} : {statement}\n    axioms: [{axioms}]\n", theorem.name);
        }
        if !self.theorems.is_empty() {
            text += "\n";
        }
        text + &self.solutions_text() + &self.figures() + &self.own_text
    }

    fn figures(&self) -> String {
        let hits = self
            .rules
            .iter()
            .map(|rule| format!("{} {}", rule.name, rule.hits));
        let untested = self.rules.iter().filter(|rule| rule.hits == 0);
        let lean = self.lean_version.as_ref().map(|version| {
            let place = if self.sandboxed == Some(true) {
                "in a sandbox"
            } else {
                "no sandbox"
            };
            let seconds = self.seconds.map(|seconds| format!(", {seconds:.1} s"));
            let memory = self.peak_mb.map(|peak| format!(", {peak} MB"));
            let cost = String::from_iter(seconds.into_iter().chain(memory));
            format!("{version}, {place}{cost}")
        });
        let gaps = self.gaps.iter().map(|gap| format!("\n{}", gap.in_words()));
        let gaps = String::from_iter(gaps);
        let parser = "trusted: the claims are about its readings, not about pixels";
        rows([
            ("game", self.game.clone()),
            ("levels", self.levels.map(|levels| levels.to_string())),
            ("steps", self.steps.map(|steps| format!("{steps}{gaps}"))),
            (
                "pixels",
                self.pixels
                    .map(|p| format!("{} compared, {} ignored", p.compared, p.ignored)),
            ),
            (
                "parser",
                (self.parser_trusted == Some(true)).then(|| parser.to_owned()),
            ),
            ("reading", self.reading_type.clone()),
            ("rule hits", listed(hits)),
            ("untested", listed(untested.map(|rule| rule.name.clone()))),
            (
                "skipped",
                self.skipped
                    .map(|files| format!("{files} (not recordings of this game)")),
            ),
            ("archive", self.archive.clone()),
            ("sha256", self.sha256.clone()),
            ("Lean", lean),
        ])
    }
}

impl Display for Levels {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{} of {} won", self.won, self.total)
    }
}

impl Display for Steps {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (uncovered, unexplained) = (self.uncovered, self.unexplained);
        write!(
            out,
            "{}, {uncovered} uncovered, {unexplained} unexplained",
            self.total
        )
    }
}

/// A label and its value on each line. Labels without a value are left out.
pub fn rows<const N: usize>(rows: [(&str, Option<String>); N]) -> String {
    let indent = format!("\n  {:LABEL_WIDTH$}", "");
    let row = |(label, value): (&str, Option<String>)| {
        Some(format!(
            "  {label:LABEL_WIDTH$}{}\n",
            value?.replace('\n', &indent)
        ))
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
    let message = emphasised(&harmless(
        message.strip_prefix("error: ").unwrap_or(message),
    ));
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

/// Spells out control characters but line breaks and tabs, and those that reorder text.
fn escape(text: &str, spell: impl Fn(char) -> String) -> String {
    let mut escaped = String::with_capacity(text.len());
    for c in text.chars() {
        let reorders = matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        if reorders || c.is_control() && !matches!(c, '\n' | '\t') {
            escaped += &spell(c);
        } else {
            escaped.push(c);
        }
    }
    escaped
}
