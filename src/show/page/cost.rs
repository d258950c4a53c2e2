//! When a seal was first checked, and what that took.

use std::time::Instant;

use serde::{Deserialize, Serialize};

use crate::base::Result;
use crate::lean::Lean;
use crate::show::report::Report;

#[derive(Clone, Serialize, Deserialize)]
pub struct Cost {
    pub date: String,
    pub lean_version: String,
    pub seconds: f64,
    /// 0 if no Lean ran.
    pub peak_mb: u64,
}

impl Cost {
    /// A rebuild, say to add `--zip`, takes its verdict from the cache in no time. That would tell
    /// a reader nothing, so the cost of the first build is cached too.
    pub fn of(lean: &Lean, report: &Report, started: Instant) -> Result<Self> {
        let outcome = serde_json::to_vec(&(&report.about.sha256, report.verdict()))?;
        lean.cache().json(&[b"cost", &outcome], || {
            Ok(Self {
                date: jiff::Timestamp::now().strftime("%F").to_string(),
                lean_version: lean.version().to_owned(),
                seconds: started.elapsed().as_secs_f64(),
                peak_mb: lean.budget().peak_mb(),
            })
        })
    }
}
