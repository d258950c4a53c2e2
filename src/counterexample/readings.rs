//! Adds the model's view, the parser's reading and a picture of the screen that was read.

use anyhow::Result;

use super::Example;
use crate::picture;
use crate::plan::Plan;
use crate::report::Failure;
use crate::toolchain::Cache;

/// Adds to a failure in which a model with its own parser departs from the record.
pub(super) fn add(
    failure: &mut Failure,
    plan: &Plan,
    example: &Example,
    cache: &Cache,
) -> Result<()> {
    let Example {
        played,
        length,
        fault,
        ..
    } = *example;
    let certified = plan.wins.iter().any(|win| win.route == played.route);
    if failure.claim == "grounded" {
        failure.claim = if certified { "faithful" } else { "consistent" };
    }
    let named = &plan.runs.all[played.run];
    let (Some(view), Some(reading), Some(readings)) =
        (&fault.view, &fault.reading, &named.readings)
    else {
        return Ok(());
    };
    failure.view = Some(view.clone());
    failure.reading = Some(reading.clone());
    failure.reading_at = Some(readings.place(&named.run.recording, played.attempt, length));

    let attempt = plan.attempt(played);
    let last = attempt.steps[..length].last();
    if let Some(screen) = last.map_or(Some(&attempt.first), |step| step.screen.as_ref()) {
        let name = format!("level-{}-line-{}.png", failure.level, failure.line);
        let path = cache.keep_file(&name, picture::screen(screen, "recorded")?)?;
        failure.picture = Some(path.display().to_string());
    }
    Ok(())
}
