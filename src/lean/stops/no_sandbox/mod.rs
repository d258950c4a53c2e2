//! What to say where bubblewrap is missing or cannot start.

use crate::base::Stop;

pub fn cannot_start(stderr: &str) -> Stop {
    let said = stderr.lines().next().unwrap_or("it gave no reason");
    unavailable(&format!("bubblewrap cannot start ({said})"))
}

pub fn unavailable(problem: &str) -> Stop {
    Stop::Unchecked(format!(
        "there is no sandbox: {problem}. It needs Linux with user namespaces allowed, and the \
         package `bubblewrap` (for example `sudo apt install bubblewrap`). --no-sandbox checks \
         without it, but runs the author's code with your rights."
    ))
}
