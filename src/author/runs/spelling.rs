//! macOS can encode the accents in a run's name otherwise than `model.toml` does.

use crate::format::v1::runs::ADDED;
use crate::verify::unpack::journey::composed;

/// Spells the name of the certified run as `certified` does, unless a run has that name already.
pub fn as_certified<T>(runs: &mut [(String, T)], certified: Option<&str>) {
    let Some(given) = certified else { return };
    let own = given.strip_prefix("runs/").unwrap_or(given);
    let wanted = [given.to_owned(), own.to_owned(), format!("{ADDED}/{own}")];
    let found = wanted.iter().find_map(|name| {
        Some((runs.iter().position(|(other, _)| composed(other) == composed(name))?, name))
    });
    if let Some((place, name)) = found.filter(|_| runs.iter().all(|run| !wanted.contains(&run.0))) {
        runs[place].0.clone_from(name);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_certified_run_that_would_be_missing_is_renamed() {
        let spelled = |names: [&str; 2]| {
            let mut runs = names.map(|name| (name.to_owned(), ()));
            as_certified(&mut runs, Some("runs/\u{e9}"));
            runs.map(|(name, ())| name)
        };
        assert_eq!(spelled(["a\u{301}", "e\u{301}"]), ["a\u{301}", "\u{e9}"]);
        assert_eq!(spelled(["e", "added/e\u{301}"]), ["e", "added/\u{e9}"]);
        assert_eq!(spelled(["e\u{301}", "added/\u{e9}"]), ["e\u{301}", "added/\u{e9}"]);
    }
}
