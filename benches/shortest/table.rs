//! The table of best plays in `docs/solve.md`, which says what is proved of each level.

use anyhow::{Context, Result, bail};

pub const DOC: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/solve.md");
const LEVELS: &str = "| game | level | human baseline | our win | the shortest win is |";

#[derive(Clone)]
pub struct Level {
    pub game: String,
    pub number: u64,
    pub human: u64,
    pub win: u64,
    /// No win is shorter. Where nothing is proved it is 1.
    pub least: u64,
}

impl Level {
    pub fn is_settled(&self) -> bool {
        self.least == self.win
    }

    /// The command that proves what the table says. An open level is spared the search that fails.
    pub fn command(&self) -> String {
        let effort = if self.is_settled() { "" } else { " --effort 10000" };
        format!("solve --level {} --no-plan{effort}", self.number)
    }

    /// The level as the `--json` report of that command has it.
    pub fn as_in(&self, report: &serde_json::Value) -> Result<Self> {
        let solution = &report["solutions"][0];
        let win = solution["actions"].as_array().context("no win")?.len().try_into()?;
        if solution["recorded"] != win {
            bail!("level {} has a shorter win than the certified: {solution}", self.number);
        }
        if solution["reason"].as_str().is_some_and(|why| why.contains("No lower bound is proved")) {
            bail!("the bound of level {} failed: {solution}", self.number);
        }
        let bound = solution["at_least"].as_u64().unwrap_or(1);
        let least = if solution["shortest"] == true { win } else { bound };
        Ok(Self { win, least, ..self.clone() })
    }

    fn read(cells: &[String]) -> Result<Self> {
        let [game, number, human, win, proved] = cells else { bail!("it needs five cells") };
        let least = match Vec::from_iter(proved.split(' '))[..] {
            ["between", least, "and", most] if most == win => least,
            [least] if least == win => least,
            _ => bail!("its last cell does not fit its win"),
        };
        let [number, human, win, least] = [&**number, human, win, least].map(str::parse);
        Ok(Self { game: game.clone(), number: number?, human: human?, win: win?, least: least? })
    }

    fn cells(&self) -> Vec<String> {
        let Self { game, number, human, win, least } = self;
        let proved =
            if self.is_settled() { win.to_string() } else { format!("between {least} and {win}") };
        vec![game.clone(), number.to_string(), human.to_string(), win.to_string(), proved]
    }
}

pub fn levels(doc: &str) -> Result<Vec<Level>> {
    let read = |cells: &Vec<_>| Level::read(cells).with_context(|| format!("{DOC}: {cells:?}"));
    rows(doc, LEVELS)?.iter().map(read).collect()
}

pub fn with_levels(doc: &str, levels: &[Level]) -> Result<String> {
    with_rows(doc, LEVELS, &Vec::from_iter(levels.iter().map(Level::cells)))
}

/// The cells of the table that has this heading.
pub fn rows(doc: &str, heading: &str) -> Result<Vec<Vec<String>>> {
    let cells = |row: &str| row.trim_matches('|').split('|').map(|it| it.trim().into()).collect();
    Ok(doc[span(doc, heading)?].lines().map(cells).collect())
}

pub fn with_rows(doc: &str, heading: &str, rows: &[Vec<String>]) -> Result<String> {
    let span = span(doc, heading)?;
    let rows = String::from_iter(rows.iter().map(|cells| format!("| {} |\n", cells.join(" | "))));
    Ok([&doc[..span.start], &rows, &doc[span.end..]].concat())
}

fn span(doc: &str, heading: &str) -> Result<std::ops::Range<usize>> {
    let top = doc.find(heading).with_context(|| format!("{DOC} has no table `{heading}`"))?;
    let rows = doc[top..].split_inclusive('\n').take_while(|line| line.starts_with('|'));
    let length = |count| rows.clone().take(count).map(str::len).sum::<usize>();
    Ok(top + length(2)..top + length(usize::MAX))
}
