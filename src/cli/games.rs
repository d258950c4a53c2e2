//! The flags that name the real game, which `play`, `probe` and `verify` share.

use std::path::{Path, PathBuf};

use clap::Args;
use clap::builder::{OsStringValueParser, TypedValueParser};

use crate::base::Result;
use crate::game::Installed;
use crate::play::Recording;

#[derive(Args)]
pub struct Games {
    /// The toolkit's environment_files folder, which holds the real game
    #[arg(long, value_name = "DIR", value_hint = clap::ValueHint::DirPath)]
    pub games: Option<PathBuf>,
    /// A Python that has the toolkit [default: the one beside gen-lean, or python3]
    #[arg(long, env = "GEN_LEAN_PYTHON", value_name = "PATH")]
    #[arg(value_parser = OsStringValueParser::new().map(PathBuf::from))]
    python: Option<PathBuf>,
}

impl Games {
    /// If `id` has no version, the first of `runs` that names one decides.
    pub fn find<'a>(
        &self,
        id: &'a str,
        runs: impl IntoIterator<Item = &'a Recording>,
    ) -> Result<Option<Installed>> {
        let recorded = runs.into_iter().filter_map(|run| run.game_id.as_deref());
        let id = [id].into_iter().chain(recorded).find(|id| id.contains('-')).unwrap_or(id);
        let python = self.python.as_deref().filter(|&path| path != Path::new(""));
        self.games.as_ref().map(|games| Installed::find(games, id, python)).transpose()
    }
}
