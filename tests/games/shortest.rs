//! The table of best plays in `docs/solve.md`. `cargo bench --bench shortest` proves all of it.

use std::path::Path;

use crate::support::{Desk, Ran, repository};
use crate::table::{self, Level};

fn levels_of(game: &str) -> Vec<Level> {
    let all = table::levels(&fs_err::read_to_string(table::DOC).unwrap()).unwrap();
    all.into_iter().filter(|level| level.game == game).collect()
}

pub fn is_proved(game: &str, numbers: &[usize]) {
    let (desk, levels) = (Desk::empty(), levels_of(game));
    for level in numbers.iter().map(|number| &levels[number - 1]) {
        let report = desk.json(&format!("{} {game}", level.command()), 0);
        let proved = level.as_in(&report).unwrap();
        assert_eq!((proved.least, proved.win), (level.least, level.win), "{report}");
        assert_eq!(report["verdict"], if level.is_settled() { "proved" } else { "replayed" });
    }
}

pub fn lists_the_certified_wins(game: &str) {
    let win = repository(&format!("fixtures/{game}/runs/win.jsonl.gz"));
    let report = Ran::of(Desk::empty().command("diff --json").arg(win)).exits(0).json();
    let steps = report["changes"].as_array().unwrap();
    let certified = steps.chunk_by(|a, b| a["level"] == b["level"]).map(|win| win.len() as u64);
    let listed = levels_of(game).into_iter().map(|level| level.win);
    assert_eq!(Vec::from_iter(listed), Vec::from_iter(certified));

    // The site takes these from the model.
    let manifest = crate::fixture::manifest(game);
    let numbers = |key| manifest.get(key).map_or(Ok(Vec::<u64>::new()), |it| it.clone().try_into());
    let (levels, open) = (levels_of(game), |level: &&Level| !level.is_settled());
    assert_eq!(numbers("human_baseline"), Ok(levels.iter().map(|level| level.human).collect()));
    assert_eq!(
        numbers("open_levels"),
        Ok(levels.iter().filter(open).map(|it| it.number).collect())
    );
}

/// `known` has the human baselines in its second column, and the best known wins in its fourth.
pub fn matches_the_best_known(game: &str, known: &Path) {
    let known = fs_err::read_to_string(known).unwrap();
    let row = Vec::from_iter(known.lines().find(|row| row.starts_with(game)).unwrap().split('\t'));
    let column = |at: usize| row[at].split(' ').map(|count| count.parse::<u64>().unwrap());
    let levels = levels_of(game);
    assert!(levels.iter().map(|level| level.human).eq(column(1)));
    for (level, best) in levels.iter().zip(column(3)) {
        assert!(level.win <= best, "level {} takes {}, against {best}", level.number, level.win);
    }
}
