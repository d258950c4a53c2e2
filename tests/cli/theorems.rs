//! An author's own theorems are listed and audited like ours.

use serde_json::json;

use crate::support::{ARCHIVE, Desk};

fn with_proof(text: &str) -> Desk {
    let desk = Desk::corridor();
    desk.write("corridor/Proof/Mine.lean", format!("import Model\n\n{text}\n"));
    desk
}

#[test]
fn a_theorem_is_listed_as_elaborated_and_may_use_the_standard_axioms() {
    let desk = with_proof("theorem either (w : World) : w.x = 0 ∨ ¬w.x = 0 := Classical.em _");
    let report = desk.json("corridor", 0);
    let theorems = report["theorems"].as_array().unwrap();
    let either = theorems.iter().find(|found| found["name"] == "either").unwrap();
    assert_eq!(either["statement"], "∀ (w : World), w.x = 0 ∨ ¬w.x = 0");
    let mut axioms = either["axioms"].as_array().unwrap().clone();
    axioms.sort_by_key(ToString::to_string);
    assert_eq!(json!(axioms), json!(["Classical.choice", "Quot.sound", "propext"]));
    assert!(desk.read(&format!("{ARCHIVE}/formal/Game.lean")).contains("theorem either"));
}

#[test]
fn a_false_theorem_is_refused_at_its_line() {
    // The first does not compile. The second does, and the kernel rejects it.
    for (proof, code) in [("rfl", 2), ("by decide +kernel", 1)] {
        let desk = with_proof(&format!("theorem mine : step ⟨3⟩ ⟨0⟩ .left = .ok ⟨1⟩ := {proof}"));
        for command in ["check", "build"] {
            let ran = desk.run(&format!("{command} corridor"));
            ran.exits(code).says("corridor/Proof/Mine.lean:3");
        }
        assert!(!desk.path("archive").exists());
    }
}

#[test]
fn a_quick_check_compiles_proofs_only_when_asked() {
    let desk = with_proof("theorem mine : step ⟨3⟩ ⟨0⟩ .left = .ok ⟨1⟩ := rfl");
    desk.run("check corridor --quick").exits(0);
    desk.run("check corridor --quick --proofs").exits(2).says("corridor/Proof/Mine.lean:3");
    desk.edit("corridor/Proof/Mine.lean", "step ⟨3⟩ ⟨0⟩ .left = .ok ⟨1⟩", "1 + 1 = 2");
    assert_eq!(desk.json("check corridor --quick --proofs", 0)["verdict"], "replayed");
}

#[test]
fn sorry_native_decide_and_an_axiom_are_rejected_at_their_line() {
    let cheats = [
        ("theorem mine : 1 = 2 := sorry", "sorry"),
        ("theorem mine : 1 = 2 := by admit", "admit"),
        ("theorem mine : 1 < 2 := by native_decide", "native_decide"),
        ("axiom wish : 1 = 2\ntheorem mine : 1 = 2 := wish", "axiom"),
    ];
    for (text, cause) in cheats {
        let ran = with_proof(text).run("check corridor").exits(1);
        ran.says("corridor/Proof/Mine.lean:3").says(cause);
    }
}
