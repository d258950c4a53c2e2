//! `gen-lean completions`: prints a shell's completions.

use clap::CommandFactory;
use serde_json::json;

use super::Cli;
use crate::base::Result;
use crate::show::report::Report;

pub fn run(shell: clap_complete::Shell, report: &mut Report) -> Result<()> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "gen-lean", &mut script);
    // For bash, clap_complete spells a program's hyphen in two ways, and then completes no flag.
    let script = String::from_utf8(script)?.replace("gen__subcmd__lean", "gen__lean");
    report.add(json!({ "script": script }), script)
}
