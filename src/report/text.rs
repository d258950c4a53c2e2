//! Prints a report. Text from a model or an archive reaches the terminal with no control characters.

use std::io::{self, Write};

use anstyle::{AnsiColor, Style};

use super::{Failure, Report, Verdict};

const MOST_FAILURES: usize = 5;
const MOST_ACTIONS: usize = 12;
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
                return headline(&mut err, "unchecked", AnsiColor::Yellow, message);
            }
            None => return write!(out, "{}", harmless(&self.own_text)),
            Some(Verdict::Rejected) => ("rejected", AnsiColor::Red),
            Some(Verdict::Replayed) => ("replayed", AnsiColor::Cyan),
            Some(Verdict::Proved) => ("proved", AnsiColor::Green),
        };
        write!(out, "{}", harmless(&self.details()))?;
        headline(&mut out, word, colour, message)
    }

    fn details(&self) -> String {
        let mut text = String::from_iter(self.failures.iter().take(MOST_FAILURES).map(failure));
        if self.failures.len() > MOST_FAILURES {
            let more = self.failures.len() - MOST_FAILURES;
            text += &format!("More causes: {more}. `--json` lists them all.\n\n");
        }
        for theorem in &self.theorems {
            let statement = theorem.statement.replace('\n', "\n    ");
            let axioms = theorem.axioms.join(", ");
            text += &format!("{} : {statement}\n    axioms: [{axioms}]\n", theorem.name);
        }
        if !self.theorems.is_empty() {
            text += "\n";
        }
        text + &self.figures() + &self.own_text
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
        let parser = "trusted: the claims are about its readings, not about pixels";
        rows([
            ("game", self.game.clone()),
            (
                "levels",
                self.levels.map(|l| format!("{} of {} won", l.won, l.total)),
            ),
            (
                "steps",
                self.steps.map(|s| {
                    format!(
                        "{}, {} uncovered, {} unexplained",
                        s.total, s.uncovered, s.unexplained
                    )
                }),
            ),
            (
                "pixels",
                self.pixels
                    .map(|p| format!("{} compared, {} ignored", p.compared, p.ignored)),
            ),
            (
                "parser",
                (self.parser_trusted == Some(true)).then(|| parser.to_owned()),
            ),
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

fn failure(failure: &Failure) -> String {
    let step = match &failure.action_in_words {
        Some(action) => format!("step {}, {action}", failure.actions.len()),
        None => "first screen".to_owned(),
    };
    let earlier = failure.actions.len().saturating_sub(MOST_ACTIONS);
    let cut = (earlier > 0).then(|| format!("({earlier} earlier)"));
    let actions = cut
        .into_iter()
        .chain(failure.actions[earlier..].iter().cloned());
    let rule = failure.rule.as_ref().map(|rule| match &failure.file {
        Some(file) => format!("{rule}, in {file}"),
        None => rule.clone(),
    });
    let (title, pixels) = failure.message.split_once('\n').unzip();
    let place = format!(
        "{}:{}, level {}, {step}",
        failure.run, failure.line, failure.level
    );
    let rows = rows([
        ("at", Some(place)),
        ("rule", rule),
        ("fired", listed(failure.fired.iter().cloned())),
        ("actions", listed(actions)),
        ("before", failure.before.clone()),
        ("after", Some(failure.after.clone())),
        ("pixels", pixels.map(str::to_owned)),
        ("picture", failure.picture.clone()),
        (
            "like this",
            (failure.others > 0).then(|| format!("{} more", failure.others)),
        ),
        ("warning", failure.warning.clone()),
    ]);
    format!(
        "`{}` fails: {}\n{rows}\n",
        failure.claim,
        title.unwrap_or(&failure.message)
    )
}

fn rows<const N: usize>(rows: [(&str, Option<String>); N]) -> String {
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
fn listed(items: impl Iterator<Item = String>) -> Option<String> {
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
    let message = harmless(message.strip_prefix("error: ").unwrap_or(message));
    writeln!(to, "{style}{word}{style:#}: {message}")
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
