//! These run the real Lean and the real sandbox.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::process::Command;
use std::time::Duration;

use super::process::{Ended, Task};
use super::*;
use crate::base::Stop;

impl Lean {
    /// The Lean that a user would get, with the shared cache.
    pub fn for_tests() -> Self {
        Self::find(named().as_deref(), Arc::new(Budget::new(Limits::default()))).unwrap()
    }
}

fn named() -> Option<PathBuf> {
    std::env::var_os("GEN_LEAN_LEAN").map(PathBuf::from)
}

fn lean(limits: Limits) -> Lean {
    Lean::with_cache(named().as_deref(), Arc::new(Budget::new(limits)), Cache::temporary()).unwrap()
}

fn compile(lean: &Lean, name: &str, text: &str, imports: &[&Module]) -> Result<compile::Compiled> {
    lean.compile(&Unit { name, what: "a test", imports, head: "", text, kernel: Kernel::Now })
}

fn module(lean: &Lean, name: &str, text: &str, imports: &[&Module]) -> Module {
    compile(lean, name, text, imports).unwrap().unwrap_or_else(|errors| panic!("{errors:?}"))
}

fn run(
    lean: &Lean,
    text: &str,
    imports: &[&Module],
    reads: &[&Path],
) -> Result<(Ended, Vec<String>)> {
    let args = &Vec::from_iter(reads.iter().map(|path| path.display().to_string()));
    let reads = &Vec::from_iter(reads.iter().map(PathBuf::from));
    let mut lines = Vec::new();
    let program = Program { doing: "testing", text, imports, reads, args };
    let ended = lean.run(&program, &mut |line| lines.push(line.to_owned()))?;
    Ok((ended, lines))
}

fn unchecked<T>(result: Result<T>) -> String {
    match result.err().expect("it should have stopped") {
        Stop::Unchecked(message) => message,
        other => panic!("{other:?}"),
    }
}

/// A module, and the number of times that any like it has been compiled.
fn counted(lean: &Lean, log: &Path) -> (u64, Module) {
    let text = format!("#eval IO.FS.withFile {log:?} .append (·.putStr \"x\")");
    let module = module(lean, "A", &text, &[]);
    (fs::metadata(log).unwrap().len(), module)
}

fn script(path: &Path, body: &str) {
    // Written by a child, since a file that any of our threads has open for writing cannot be run.
    let mut write = Command::new("sh");
    write.args(["-c", r#"printf '#!/bin/sh\n%s\n' "$1" > "$0""#]);
    assert!(write.arg(path).arg(body).status().unwrap().success());
    fs::set_permissions(path, fs::Permissions::from_mode(0o755)).unwrap();
}

fn is_running(word: &str) -> bool {
    let found = Command::new("pgrep").args(["-f", word]).output().unwrap();
    found.status.success()
}

#[test]
fn imports_are_transitive_in_and_out_of_the_sandbox() {
    let lean = lean(Limits::default());
    let a = module(&lean, "A", "def a := 20", &[]);
    let input = tempfile::NamedTempFile::new().unwrap();
    fs::write(&input, "read").unwrap();
    for lean in [lean.sandboxed().unwrap(), lean] {
        let b = module(&lean, "B", "def b := a + 1", &[&a]);
        let main = "def main (args : List String) : IO Unit := do\n  \
                    IO.println (a + b); IO.print (← IO.FS.readFile args.head!)";
        let (finished, lines) = run(&lean, main, &[&b], &[input.path()]).unwrap();
        assert!(finished.status.success(), "{}", finished.stderr);
        assert_eq!(lines, ["41", "read"]);
        assert!(lean.budget.peak_mb() > 100, "{}", lean.budget.peak_mb());
    }
}

#[test]
fn errors_have_their_place_and_leave_no_module() {
    let text = "#print \"hello\"\ndef a : Nat := true";
    let errors = compile(&lean(Limits::default()), "A", text, &[]).unwrap().err().unwrap();
    assert_eq!(Vec::from_iter(errors.iter().map(|error| (error.line, error.column))), [(2, 15)]);
}

#[test]
fn a_module_made_without_the_kernel_never_stands_in_for_a_checked_one() {
    let lean = lean(Limits::default());
    let accepted = [Kernel::Later, Kernel::Now].map(|kernel| {
        let text = "theorem wrong : 1 = 2 := by decide +kernel";
        let unit = Unit { name: "A", what: "a test", imports: &[], head: "", text, kernel };
        lean.compile(&unit).unwrap().is_ok()
    });
    assert_eq!(accepted, [true, false]);
}

#[test]
fn a_module_is_compiled_once_unless_damaged_or_a_strangers() {
    let (lean, log) = (lean(Limits::default()), tempfile::NamedTempFile::new().unwrap());
    let (_, made) = counted(&lean, log.path());
    assert_eq!(counted(&lean, log.path()).0, 1);
    fs::write(made.olean(), "junk").unwrap();
    let (count, mended) = counted(&lean, log.path());
    assert_eq!(count, 2);
    assert_ne!(fs::read(mended.olean()).unwrap(), b"junk");

    let (_, strangers) = counted(&lean.for_stranger(), log.path());
    let path = strangers.olean();
    assert!(path.exists());
    drop(strangers);
    assert!(!path.exists());
    assert_eq!(counted(&lean, log.path()).0, 3);
}

#[test]
fn threads_that_want_one_module_compile_it_once() {
    let (lean, log) = (lean(Limits::default()), tempfile::NamedTempFile::new().unwrap());
    let count = || counted(&lean, log.path()).0;
    assert_eq!(crate::base::parallel::both(count, count), (1, 1));
}

#[test]
fn an_early_exit_or_a_link_in_place_of_the_olean_is_no_module() {
    let lean = lean(Limits::default());
    let errors = compile(&lean, "A", "#eval (IO.Process.exit 0 : IO Unit)", &[]).unwrap();
    assert!(errors.err().unwrap()[0].text.contains("left no compiled module"));
    let crash = unchecked(compile(&lean, "A", "#eval (IO.Process.exit 9 : IO Unit)", &[]));
    assert!(crash.contains("Lean stopped (exit status: 9)"), "{crash}");

    let folder = Scratch::new().unwrap();
    let [file, link] = ["file", "link"].map(|name| folder.path().join(name));
    fs::write(&file, "x").unwrap();
    std::os::unix::fs::symlink(&file, &link).unwrap();
    assert_eq!(compile::read_plain_file(&file, &lean).unwrap().unwrap(), b"x");
    assert_eq!(compile::read_plain_file(&link, &lean).unwrap(), None);
}

#[test]
fn the_sandboxes_folder_is_limited_however_it_is_filled() {
    let lean = lean(Limits { disk_mb: 4, ..Limits::default() }).sandboxed().unwrap();
    let six_mb = "file.write ⟨.replicate 6000000 1⟩; file.flush";
    for fill in [
        format!("let file ← IO.FS.Handle.mk (out / \"big\") .write; {six_mb}"),
        format!(
            "let file ← IO.FS.Handle.mk (out / \"big\") .write; IO.FS.removeFile (out / \"big\")
  {six_mb}; IO.sleep 600000; file.flush"
        ),
        "for n in [:2000] do IO.FS.writeFile (out / toString n) \"\"".to_owned(),
    ] {
        let text = format!(
            "#eval show IO Unit from do
  let words := (← IO.FS.readFile \"/proc/self/cmdline\").splitOn \"\\x00\"
  let out := (System.FilePath.mk ((words.find? (·.endsWith \".olean\")).getD \"\")).parent.get!
  {fill}"
        );
        let message = unchecked(compile(&lean, "A", &text, &[]));
        assert!(message.contains("more than the limit of 4 MB"), "{message}");
    }
}

#[test]
fn the_sandbox_hides_other_files_and_variables_and_allows_no_writing() {
    let folder = Scratch::new().unwrap();
    let [given, hidden] = ["given", "hidden"].map(|name| folder.path().join(name));
    let main = format!(
        "def main : IO Unit := do
  IO.println (← System.FilePath.pathExists {hidden:?})
  IO.println (← IO.getEnv \"PATH\").isSome
  for path in [{given:?}, \"here\"] do
    IO.println (← (IO.FS.writeFile (.mk path) \"changed\").toBaseIO).isOk"
    );
    let lean = lean(Limits::default());
    fs::write(&given, "").unwrap();
    fs::write(&hidden, "").unwrap();
    for (lean, able) in [(lean.sandboxed().unwrap(), "false"), (lean, "true")] {
        assert_eq!(run(&lean, &main, &[], &[&given]).unwrap().1, [able; 4]);
    }
}

#[test]
fn a_timeout_names_the_work_and_leaves_nothing_running() {
    let limits = Limits { timeout: Duration::from_secs(3), ..Limits::default() };
    let name = format!("Sleeper{}", std::process::id());
    for sandboxed in [true, false] {
        let lean = if sandboxed { lean(limits).sandboxed().unwrap() } else { lean(limits) };
        let message = unchecked(compile(&lean, &name, "#eval IO.sleep 600000", &[]));
        assert!(message.contains("out of time while compiling a test"));
        assert!(!is_running(&name));
    }
}

#[test]
fn running_out_of_memory_or_stack_is_unchecked() {
    let tight = lean(Limits { memory_mb: 600, ..Limits::default() });
    let count = "def count : Nat → Nat | 0 => 0 | n + 1 => count n + 1\n";
    let proof = format!("{count}theorem big : count 9000000 = 9000000 := by decide +kernel");
    let message = unchecked(compile(&tight, "A", &proof, &[]));
    assert!(message.contains("out of memory while compiling a test"), "{message}");

    // Native code allocates this, so only our own watch can see it.
    let hoard = "def main : IO Unit := do
  let kept ← IO.mkRef (Array.replicate 100000000 0)
  IO.sleep 600000
  IO.println (← kept.get).size";
    let message = unchecked(run(&tight.sandboxed().unwrap(), hoard, &[], &[]));
    assert!(message.contains("the limit is 600 MB"), "{message}");

    let deep = format!("{count}def main : IO Unit := IO.println (count 1000000000)");
    let message = unchecked(run(&lean(Limits::default()), &deep, &[], &[]));
    assert!(message.contains("out of stack"), "{message}");
}

#[test]
fn a_panic_stops_a_program() {
    let main = "def main (args : List String) : IO Unit := IO.println args.head!";
    let (finished, lines) = run(&lean(Limits::default()), main, &[], &[]).unwrap();
    assert!(!finished.status.success() && lines.is_empty());
    assert!(finished.stderr.contains("PANIC"), "{}", finished.stderr);
}

#[test]
fn no_more_than_jobs_processes_run_at_once_and_their_children_end_with_them() {
    let budget = Budget::new(Limits { jobs: 1, ..Limits::default() });
    let folder = Scratch::new().unwrap();
    let sleep = format!("sleep 600.{}", std::process::id());
    let alone = || {
        let mut command = Command::new("sh");
        command.current_dir(folder.path()).arg("-c");
        command.arg(format!("{sleep} & mkdir mine && sleep 0.1 && rmdir mine"));
        let ended = process::run(Task::new(command, "testing"), &budget, &mut |_| {});
        assert!(ended.unwrap().status.success());
    };
    std::thread::scope(|scope| {
        for _ in 0..3 {
            scope.spawn(alone);
        }
    });
    assert!(!is_running(&sleep));
}

#[test]
fn finding_sees_through_wrappers_and_says_what_is_wrong() {
    let real = lean(Limits::default());
    let folder = Scratch::new().unwrap();
    let wrapper = folder.path().join("lean");
    let find =
        |path: &Path| Lean::with_cache(Some(path), Arc::clone(&real.budget), Cache::temporary());

    assert!(unchecked(find(&wrapper)).contains("gen-lean setup"));
    script(&wrapper, "echo 'Lean (version 4.9.0, commit 8f98, Release)'");
    assert!(unchecked(find(&wrapper)).contains("is Lean 4.9.0, which is too old"));
    script(&wrapper, "echo hello");
    assert!(unchecked(find(&wrapper)).contains("is not Lean"));
    script(&wrapper, &format!("exec {:?} \"$@\"", real.binary()));
    for path in [&wrapper, folder.path(), &real.prefix] {
        assert_eq!(find(path).unwrap().binary(), real.binary());
    }
}
