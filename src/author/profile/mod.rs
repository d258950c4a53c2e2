//! Says which of the author's definitions the kernel spends its time on. `lean/Profile` counts.

mod advice;

use std::cmp::Reverse;
use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::auditing;
use crate::base::unchecked;
use crate::format::v1::Sealed;
use crate::lean::Lean;
use crate::model::{self, Model};
use crate::verify::modules::{self, Subject};
use crate::verify::{Fault, Request};

/// What one definition costs, with all that it calls but the author's other definitions.
#[derive(Serialize)]
pub struct Cost {
    pub name: String,
    pub file: String,
    pub line: usize,
    /// Of all the kernel's work on the recorded play, from 0 to 1.
    pub share: f64,
    /// The costliest of the library's functions that it calls, with their parts of the same whole.
    pub calls: Vec<Call>,
    pub advice: Vec<&'static str>,
}

#[derive(Serialize)]
pub struct Call {
    pub name: String,
    pub share: f64,
}

/// What a definition spends through one callee, or by itself if that is empty.
#[derive(Serialize, Deserialize)]
struct Account {
    name: String,
    /// In the compiled model, which has one line before its text.
    line: usize,
    callee: String,
    cost: u64,
}

const MOST_CALLS: usize = 3;

/// Costliest first.
pub fn measure(lean: &Lean, model: &Model, sealed: &Sealed) -> Result<Vec<Cost>, Fault> {
    let mut accounts = accounts(lean, sealed)?;
    accounts.sort_by_key(|account| (Reverse(account.cost), account.callee.clone()));
    let total = accounts.iter().map(|account| account.cost).sum::<u64>().max(1) as f64;
    let share = |cost: u64| (cost as f64 / total * 1e4).floor() / 1e4;
    let mut by_owner = BTreeMap::<_, Vec<&Account>>::new();
    for account in accounts.iter().filter(|account| !account.name.is_empty()) {
        by_owner.entry((account.line, &account.name)).or_default().push(account);
    }
    let joined = model::join(&model.sources);
    let costs = by_owner.into_iter().filter_map(|((line, name), accounts)| {
        let (file, line) = joined.locate(line.saturating_sub(1))?;
        let callees = accounts.iter().filter(|account| is_written(&account.callee));
        let calls = callees.map(|it| Call { name: it.callee.clone(), share: share(it.cost) });
        let code = model.declaration(name).map_or("", |found| &found.code);
        Some(Cost {
            share: share(accounts.iter().map(|account| account.cost).sum()),
            calls: calls.take(MOST_CALLS).collect(),
            advice: advice::of(name, code, &accounts),
            name: name.clone(),
            file: file.to_owned(),
            line,
        })
    });
    let mut costs = Vec::from_iter(costs.filter(|cost| cost.share > 0.0));
    costs.sort_by(|a, b| b.share.total_cmp(&a.share));
    Ok(costs)
}

/// Whether it is a name that somebody wrote, and no part that Lean makes of a definition.
fn is_written(callee: &str) -> bool {
    !callee.is_empty() && !callee.contains("._") && !callee.contains(".match_")
}

/// The modules are those that the judge will find in the cache.
fn accounts(lean: &Lean, sealed: &Sealed) -> Result<Vec<Account>, Fault> {
    let (kind, sections) = (sealed.plan.kind, &sealed.sections);
    let contract = modules::contract(lean, kind)?;
    let data = modules::data(lean, &contract, &sealed.data)?;
    let subject = Subject::compile(lean, &contract, &sections.library, &sections.model)?;
    let checks = subject.checks(lean, &data, sections, None, &sections.checks.text)?;
    let request = Request {
        trusted: vec![&contract, &subject.guard, &data],
        untrusted: subject.judged.iter().chain([&checks]).collect(),
        processes: None,
    };
    let entry = "Audit.Profile.main".to_owned();
    let profiler = auditing::program(lean, kind, "Profile", &["Copies", "Main"], entry)?;
    Ok(profiler.ask(lean, "profiling the model", &request, |program| {
        let (mut accounts, mut other) = (Vec::new(), String::new());
        let ended = lean.run(program, &mut |line| match serde_json::from_str(line) {
            Ok(account) => accounts.push(account),
            Err(_) => other.extend([line, "\n"]),
        })?;
        if !ended.status.success() || !other.is_empty() {
            unchecked!("Lean could not profile the model: {other}{}", ended.stderr.trim());
        }
        Ok(accounts)
    })?)
}
