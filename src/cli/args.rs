//! The commands and flags that all of `gen-lean` shares, and the short form of `build`.

use std::ffi::OsString;
use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use clap::builder::{OsStringValueParser, TypedValueParser};
use clap::error::{ContextKind, ContextValue, ErrorKind};
use clap::{Args, CommandFactory, Parser, Subcommand};

use super::{build, check, diff, examples, inspect, new, play, probe, serve, show, solve, verify};
use crate::lean::{Budget, Limits};

const EXAMPLES: &str = "\
Examples:
  gen-lean ar25 --out archive/       Prove a built-in model and write its archive
  gen-lean guide                     How to model a game, on one page
  gen-lean diff play.jsonl           What each recorded step changes
  gen-lean new mine --from ar25      Start a model folder
  gen-lean check mine --quick        See in seconds what an edit broke
  gen-lean play tu93 right down      Try actions in a model
  gen-lean probe mine --games DIR    Hunt for a mistake in the real game
  gen-lean verify ar25.zip           Check an archive that someone else made

Exit codes: 0 passed, 1 rejected, 2 bad input, 3 could not check, 130 interrupted";

/// Turns a model of an ARC-AGI-3 game and recordings of real play into a sealed Lean 4 proof.
#[derive(Parser)]
#[command(name = "gen-lean", version, after_help = EXAMPLES, arg_required_else_help = true)]
#[command(
    override_usage = "gen-lean <GAME> [OPTIONS]    (short for `gen-lean build`)\n       gen-lean <COMMAND> [OPTIONS]"
)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
    #[command(flatten)]
    pub shared: Shared,
}

#[derive(Subcommand)]
pub enum Command {
    /// Prove a model and write its archive
    #[command(after_help = examples::BUILD)]
    Build(build::Build),
    /// Prove a model, and write no archive
    #[command(after_help = examples::CHECK)]
    Check(check::Check),
    /// Check an archive, without trusting its author
    #[command(after_help = examples::VERIFY)]
    Verify(verify::Verify),
    /// Plan wins, and prove that none is shorter
    #[command(after_help = examples::SOLVE)]
    Solve(solve::Solve),
    /// Play a list of actions in a model, and in the real game
    #[command(after_help = examples::PLAY)]
    Play(play::Play),
    /// Hunt for play on which a model and the real game disagree
    #[command(after_help = examples::PROBE)]
    Probe(probe::Probe),
    /// Run a model, and answer questions about it as JSON lines
    #[command(after_help = examples::SERVE)]
    Serve(serve::Asked),
    /// Describe recordings
    #[command(after_help = examples::INSPECT)]
    Inspect(inspect::Inspect),
    /// Show a recording's screens, as digits, a picture or Lean terms
    #[command(after_help = examples::SHOW)]
    Show(show::Show),
    /// Say what each step of a recording changes
    #[command(after_help = examples::DIFF)]
    Diff(diff::Diff),
    /// Start a model folder
    #[command(after_help = examples::NEW)]
    New(new::New),
    /// Print the manual. With no topic, one page with which to model a game
    #[command(after_help = examples::GUIDE)]
    Guide { topic: Option<String> },
    /// List the built-in models
    List,
    /// Install Lean, if there is none
    Setup {
        /// Download without asking
        #[arg(long, short)]
        yes: bool,
    },
    /// Print a shell's completions
    #[command(after_help = examples::COMPLETIONS)]
    Completions { shell: clap_complete::Shell },
}

#[derive(Args)]
#[command(next_help_heading = "Options for every command")]
pub struct Shared {
    /// Print one JSON object on stdout, whatever the exit code
    #[arg(long, global = true)]
    pub json: bool,
    /// The `lean` program, or a toolchain's folder
    #[arg(long, global = true, env = "GEN_LEAN_LEAN", value_name = "PATH")]
    #[arg(value_parser = OsStringValueParser::new().map(PathBuf::from))]
    lean: Option<PathBuf>,
    /// Lean processes to run at once [default: one a core, up to 8]
    #[arg(long, global = true, value_name = "N")]
    jobs: Option<NonZero<u16>>,
    /// Time for the whole command, or with --all for each model [default: 1800]
    #[arg(long, global = true, value_name = "SECONDS")]
    timeout: Option<NonZero<u32>>,
    /// Memory for each process [default: 4096]
    #[arg(long, global = true, value_name = "MB")]
    memory: Option<NonZero<u32>>,
    /// The Python package gives its own process, so that to kill that ends this one.
    #[arg(long, global = true, hide = true, value_name = "PARENT")]
    pub end_with: Option<i32>,
}

impl Shared {
    /// An empty variable counts as unset.
    pub fn lean(&self) -> Option<&Path> {
        self.lean.as_deref().filter(|path| !path.as_os_str().is_empty())
    }

    pub fn limits(&self) -> Limits {
        let usual = Limits::default();
        let seconds = |seconds: NonZero<u32>| Duration::from_secs(seconds.get().into());
        Limits {
            timeout: self.timeout.map_or(usual.timeout, seconds),
            memory_mb: self.memory.map_or(usual.memory_mb, |mb| mb.get().into()),
            jobs: self.jobs.map_or(usual.jobs, |jobs| jobs.get().into()),
            ..usual
        }
    }

    pub fn has_timeout(&self) -> bool {
        self.timeout.is_some()
    }

    /// Starts the clock.
    pub fn budget(&self) -> Arc<Budget> {
        Arc::new(Budget::new(self.limits()))
    }
}

impl Cli {
    /// Arguments that name no command are those of `build`.
    pub fn read(mut args: Vec<OsString>) -> Result<Self, clap::Error> {
        let mut words = args.iter().skip(1).filter_map(|arg| arg.to_str());
        let names_command = words.any(Command::has_subcommand);
        let first = match Self::try_parse_from(&args) {
            Err(error) if error.kind() == ErrorKind::InvalidSubcommand => error,
            Err(error) if error.kind() == ErrorKind::UnknownArgument && !names_command => error,
            parsed => return parsed,
        };
        if is_slip_for_command(&first) {
            return Err(first);
        }
        args.insert(1, "build".into());
        let misspelt = first.get(ContextKind::SuggestedSubcommand).is_some();
        Self::try_parse_from(&args).map_err(|second| match second.kind() {
            ErrorKind::UnknownArgument if misspelt => first,
            ErrorKind::UnknownArgument => point_to_owner(second),
            _ => second,
        })
    }
}

/// Names the command that has a flag which `build` lacks, as in `gen-lean ar25 --quick`.
fn point_to_owner(mut error: clap::Error) -> clap::Error {
    let flag = error.get(ContextKind::InvalidArg).map(ToString::to_string).unwrap_or_default();
    let is_flag = |arg: &clap::Arg| arg.get_long().is_some_and(|long| flag == format!("--{long}"));
    let cli = Cli::command();
    if let Some(owner) = cli.get_subcommands().find(|command| command.get_arguments().any(is_flag))
    {
        let tip = format!("'{flag}' belongs to 'gen-lean {}'", owner.get_name());
        error.insert(ContextKind::Suggested, ContextValue::StyledStrs(vec![tip.into()]));
    }
    error
}

/// Whether a word that could be a model's name is no folder, and one letter away from a command.
fn is_slip_for_command(error: &clap::Error) -> bool {
    let word = error.get(ContextKind::InvalidSubcommand);
    word.map(ToString::to_string).is_some_and(|word| {
        let near = |name: &str| strsim::damerau_levenshtein(&word, name) == 1;
        !Path::new(&word).exists() && (Cli::command().get_subcommands()).any(|c| near(c.get_name()))
    })
}
