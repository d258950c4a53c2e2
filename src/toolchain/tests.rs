//! These run the real Lean and the real sandbox.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::process::Command;
use std::time::Duration;

use super::job::scratch;
use super::program::Finished;
use super::*;
use crate::stop::Stop;

impl Lean {
    /// The Lean that a user would get, with the shared cache.
    pub fn for_tests() -> Self {
        Self::find(named().as_deref(), Limits::default()).unwrap()
    }
}

fn named() -> Option<PathBuf> {
    std::env::var_os("GEN_LEAN_LEAN").map(PathBuf::from)
}

fn lean(limits: Limits) -> Lean {
    Lean::with_cache(named().as_deref(), limits, Cache::temporary()).unwrap()
}

fn compile(lean: &Lean, name: &str, text: &str, imports: &[&Module]) -> Result<Compiled> {
    lean.compile(&Unit {
        name,
        what: "a test",
        text,
        imports,
        kernel: true,
    })
}

fn module(lean: &Lean, name: &str, text: &str, imports: &[&Module]) -> Module {
    let compiled = compile(lean, name, text, imports).unwrap();
    compiled
        .module
        .unwrap_or_else(|| panic!("{:?}", compiled.messages))
}

fn run(
    lean: &Lean,
    text: &str,
    imports: &[&Module],
    reads: &[&Path],
) -> Result<(Finished, Vec<String>)> {
    let args: Vec<String> = reads
        .iter()
        .map(|path| path.display().to_string())
        .collect();
    let program = Program {
        doing: "testing",
        text,
        imports,
        reads,
        args: &args,
    };
    let mut lines = Vec::new();
    let finished = lean.run(&program, &mut |line| lines.push(line.to_owned()))?;
    Ok((finished, lines))
}

fn unchecked<T>(result: Result<T>) -> String {
    match result.err().expect("it should have stopped").downcast() {
        Ok(Stop::Unchecked(message)) => message,
        other => panic!("{other:?}"),
    }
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
        let b = module(&lean, "B", "import A\ndef b := a + 1", &[&a]);
        let main = "import B\ndef main (args : List String) : IO Unit := do\n  \
                    IO.println (a + b); IO.print (← IO.FS.readFile args.head!)";
        let (finished, lines) = run(&lean, main, &[&b], &[input.path()]).unwrap();
        assert!(finished.success, "{finished:?}");
        assert_eq!(lines, ["41", "read"]);
        assert!(lean.peak_mb() > 100, "{}", lean.peak_mb());
    }
}

#[test]
fn errors_have_their_place_and_leave_no_module() {
    let text = "#print \"hello\"\ndef a : Nat := true";
    let compiled = compile(&lean(Limits::default()), "A", text, &[]).unwrap();
    assert!(compiled.module.is_none());
    let places = compiled
        .messages
        .iter()
        .map(|m| (m.severity, m.line, m.column));
    let places: Vec<_> = places.collect();
    assert_eq!(places, [(Severity::Info, 1, 0), (Severity::Error, 2, 15)]);
}

#[test]
fn a_module_made_without_the_kernel_never_stands_in_for_a_checked_one() {
    let lean = lean(Limits::default());
    let accepted = [false, true].map(|kernel| {
        let unit = Unit {
            name: "A",
            what: "a test",
            text: "theorem wrong : 1 = 2 := by decide +kernel",
            imports: &[],
            kernel,
        };
        lean.compile(&unit).unwrap().module.is_some()
    });
    assert_eq!(accepted, [true, false]);
}

#[test]
fn a_module_is_compiled_once_unless_damaged_or_untrusted() {
    let lean = lean(Limits::default());
    let stamp = |lean: &Lean| {
        let compiled = compile(lean, "A", "#eval IO.monoNanosNow", &[]).unwrap();
        (compiled.messages[0].text.clone(), compiled.module.unwrap())
    };
    let (first, made) = stamp(&lean);
    assert_eq!(stamp(&lean).0, first);
    fs::write(made.olean(), "junk").unwrap();
    let (second, mended) = stamp(&lean);
    assert_ne!(second, first);
    assert_ne!(fs::read(mended.olean()).unwrap(), b"junk");

    let strangers = stamp(&lean.untrusted()).1;
    let path = strangers.olean();
    assert!(path.exists());
    drop(strangers);
    assert!(!path.exists());
    assert_eq!(stamp(&lean).0, second);
}

#[test]
fn threads_that_want_one_module_compile_it_once() {
    let lean = lean(Limits::default());
    let stamp = || compile(&lean, "A", "#eval IO.monoNanosNow", &[]).unwrap();
    let (first, second) = crate::parallel::both(stamp, stamp);
    assert_eq!(first.messages[0], second.messages[0]);
}

#[test]
fn an_early_exit_or_a_link_in_place_of_the_olean_is_no_module() {
    let lean = lean(Limits::default());
    let exit = "#eval (IO.Process.exit 0 : IO Unit)";
    let compiled = compile(&lean, "A", exit, &[]).unwrap();
    assert!(compiled.module.is_none());
    assert!(
        compiled.messages[0]
            .text
            .contains("left no compiled module")
    );

    let folder = scratch().unwrap();
    let [file, link] = ["file", "link"].map(|name| folder.path().join(name));
    fs::write(&file, "x").unwrap();
    std::os::unix::fs::symlink(&file, &link).unwrap();
    assert_eq!(compile::read_plain_file(&file).unwrap(), b"x");
    assert_eq!(compile::read_plain_file(&link), None);
}

#[test]
fn the_sandbox_hides_other_files_and_variables_and_allows_no_writing() {
    let folder = scratch().unwrap();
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
    let limits = Limits {
        timeout: Duration::from_secs(3),
        ..Limits::default()
    };
    let name = format!("Sleeper{}", std::process::id());
    for sandboxed in [true, false] {
        let lean = if sandboxed {
            lean(limits).sandboxed().unwrap()
        } else {
            lean(limits)
        };
        let message = unchecked(compile(&lean, &name, "#eval IO.sleep 600000", &[]));
        assert!(message.contains("out of time while compiling a test"));
        assert!(!is_running(&name));
    }
}

#[test]
fn running_out_of_memory_or_stack_is_unchecked() {
    let tight = lean(Limits {
        memory_mb: 600,
        ..Limits::default()
    });
    let count = "def count : Nat → Nat | 0 => 0 | n + 1 => count n + 1\n";
    let proof = format!("{count}theorem big : count 9000000 = 9000000 := by decide +kernel");
    let message = unchecked(compile(&tight, "A", &proof, &[]));
    assert!(
        message.contains("out of memory while compiling a test"),
        "{message}"
    );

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
    assert!(!finished.success && lines.is_empty());
    assert!(finished.stderr.contains("PANIC"), "{finished:?}");
}

#[test]
fn no_more_than_jobs_processes_run_at_once_and_their_children_end_with_them() {
    let budget = Budget::new(Limits {
        jobs: 1,
        ..Limits::default()
    });
    let folder = scratch().unwrap();
    let sleep = format!("sleep 600.{}", std::process::id());
    let alone = || {
        let mut command = Command::new("sh");
        command.current_dir(&folder).arg("-c");
        command.arg(format!("{sleep} & mkdir mine && sleep 0.1 && rmdir mine"));
        let ended = process::run(&mut command, &budget, "testing", &mut |_| {});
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
    let folder = scratch().unwrap();
    let wrapper = folder.path().join("lean");
    let find = |path: &Path| Lean::with_cache(Some(path), Limits::default(), Cache::temporary());

    assert!(unchecked(find(&wrapper)).contains("gen-lean setup"));
    script(
        &wrapper,
        "echo 'Lean (version 4.9.0, commit 8f98, Release)'",
    );
    assert!(unchecked(find(&wrapper)).contains("is Lean 4.9.0, which is too old"));
    script(&wrapper, "echo hello");
    assert!(unchecked(find(&wrapper)).contains("is not Lean"));
    script(&wrapper, &format!("exec {:?} \"$@\"", real.binary()));
    for path in [&wrapper, folder.path(), &real.toolchain.prefix] {
        assert_eq!(find(path).unwrap().binary(), real.binary());
    }
}
