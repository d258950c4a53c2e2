//! `gen-lean guide`: prints the manual.

use serde_json::json;

use crate::base::Result;
use crate::show::guide;
use crate::show::report::Report;

pub fn run(topic: Option<&str>, report: &mut Report) -> Result<()> {
    let text = topic.map_or_else(guide::one_page, guide::page)?;
    report.add(json!({ "text": text, "topics": guide::topics() }), text)
}
