//! Measures the memory and the disk space of processes.

use std::fs;
use std::os::unix::fs::MetadataExt;
use std::path::Path;

use sysinfo::{Pid, Process, ProcessRefreshKind, ProcessesToUpdate, System};
use walkdir::WalkDir;

/// Lean writes a handful. A folder with more counts as past any limit.
const MOST_FILES: usize = 1000;

pub fn own_bytes() -> u64 {
    of_process(std::process::id())
}

pub fn of_process(id: u32) -> u64 {
    let id = Pid::from_u32(id);
    let system = measured(ProcessesToUpdate::Some(&[id]));
    system.and_then(|system| system.process(id).map(Process::memory)).unwrap_or(0)
}

/// The memory of a process and its descendants, since `lean -M` overshoots and a file can lift it,
/// and the size of the files that they have deleted but hold open.
pub fn of_family(leader: u32) -> (u64, u64) {
    let Some(system) = measured(ProcessesToUpdate::All) else {
        return (0, 0);
    };
    let mut family = vec![Pid::from_u32(leader)];
    let (mut memory, mut hidden) = (0, 0_u64);
    while let Some(member) = family.pop() {
        memory += system.process(member).map_or(0, Process::memory);
        let open = fs::read_dir(format!("/proc/{member}/fd")).into_iter().flatten();
        let files = open.flatten().flat_map(|file| fs::metadata(file.path()));
        let deleted = files.filter(|file| file.nlink() == 0);
        hidden = deleted.fold(hidden, |sum, file| sum.saturating_add(file.len()));
        let children = (system.processes().values()).filter(|one| one.parent() == Some(member));
        family.extend(children.map(Process::pid));
    }
    (memory, hidden)
}

/// What a folder takes. A part that cannot be read could hide anything.
pub fn of_folder(folder: &Path) -> u64 {
    let size = |(count, entry): (usize, Result<walkdir::DirEntry, walkdir::Error>)| match entry
        .and_then(|entry| entry.metadata())
    {
        Ok(file) if count < MOST_FILES => file.len(),
        Err(error) if error.path().is_some_and(|path| !path.exists()) => 0,
        _ => u64::MAX,
    };
    let entries = WalkDir::new(folder).into_iter().take(MOST_FILES + 1);
    entries.enumerate().map(size).fold(0, u64::saturating_add)
}

fn measured(which: ProcessesToUpdate) -> Option<System> {
    let mut system = System::new().ok()?;
    let memory_only = ProcessRefreshKind::nothing().without_tasks().with_memory();
    system.refresh_processes_specifics(which, true, memory_only);
    Some(system)
}
