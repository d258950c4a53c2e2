//! What an audit takes over from an earlier one.

use std::sync::LazyLock;

use super::auditor::BENCH;
use crate::lean::{Kernel, Lean, Module, Unit};
use crate::verify::Request;

/// An author's Lean, whose cache has the recorded play too.
static LEAN: LazyLock<Lean> = LazyLock::new(Lean::for_tests);

const TRUE: &str = "inductive Way | up | down
def turn : Way → Nat | .up => 1 | .down => 2
def part0 := turn .up + GenLean.Recorded.first0
theorem holds : part0 = 8 := by decide +kernel";

fn module(text: &str) -> Module {
    let (_, _, [_, data]) = &*BENCH;
    let unit =
        Unit { name: "M", what: "M", imports: &[data], head: "", text, kernel: Kernel::Later };
    LEAN.compile(&unit).unwrap().unwrap_or_else(|errors| panic!("{errors:#?}"))
}

/// The declaration that an audit in this series refuses.
fn refused(series: &str, text: &str) -> Option<String> {
    let ((_, auditor, trusted), module) = (&*BENCH, module(text));
    let request =
        Request { trusted: trusted.iter().collect(), untrusted: vec![&module], processes: None };
    auditor.replay(&LEAN, &request, &[series.to_owned()]).unwrap().err()?.declaration
}

#[test]
fn a_proof_is_checked_again_when_anything_below_it_changes() {
    assert_eq!(refused("changes", TRUE), None);
    for (old, new) in [("=> 1", "=> 3"), ("turn .up", "turn .down"), ("= 8", "= 9")] {
        let changed = TRUE.replace(old, new);
        assert_eq!(refused("changes", &changed).as_deref(), Some("holds"), "{new}");
        // Nor is an audit that failed built upon.
        assert_eq!(refused("changes", &(changed + "\ndef more := 1")).as_deref(), Some("holds"));
    }
}

/// Only a false theorem shows that the kernel was spared, so one is planted in the cache.
#[test]
fn a_proof_that_has_passed_is_not_checked_again_under_another_name() {
    let ((_, _, [_, data]), lie) = (&*BENCH, TRUE.replace("= 8", "= 10"));
    let planted = module(&lie);
    let files =
        [data, &planted].map(|module: &Module| (module.key().to_owned(), module.name().to_owned()));
    LEAN.cache().store_here(&[b"planted"], &(files, 0), &[]).unwrap();
    assert_eq!(refused("planted", &lie.replace("part0", "part1").replace("holds", "kept")), None);
    assert_eq!(refused("another", &lie).as_deref(), Some("holds"));
}
