//! `check --profile`.

use crate::support::Desk;

#[test]
fn the_costliest_definition_comes_first_with_its_place_and_advice() {
    let desk = Desk::corridor();
    let slow = "private def dot (x : Nat) : Mask :=
  (List.range 64).foldl (fun mask i => if i == x then mask ||| Mask.pixel i 10 else mask) 0

def render";
    desk.edit("corridor/Render.lean", "(Mask.pixel w.x 10)", "(dot w.x)");
    desk.edit("corridor/Render.lean", "def render", slow);
    let report = desk.json("check corridor --profile", 0);
    assert_eq!(report["verdict"], "proved");
    let costs = report["profile"].as_array().unwrap();
    let shares = Vec::from_iter(costs.iter().map(|cost| cost["share"].as_f64().unwrap()));
    assert!(shares.is_sorted_by(|a, b| a >= b) && shares.iter().sum::<f64>() <= 1.0, "{shares:?}");
    assert!(shares[0] > 0.8, "{shares:?}");
    let places = Vec::from_iter(
        costs.iter().map(|it| format!("{} {} {}", it["name"], it["file"], it["line"])),
    );
    assert_eq!(places[0], r#""dot" "Render.lean" 5"#);
    assert!(places.contains(&r#""walk" "Rule/Walk.lean" 6"#.to_owned()), "{places:?}");

    let ran = desk.run("check corridor --profile --quick").exits(0);
    ran.says("dot  Render.lean:5")
        .says("in List.foldl")
        .says("pixels one by one")
        .says("nothing is proved");
}

#[test]
fn mutual_recursion_is_charged_to_its_author() {
    let desk = Desk::corridor();
    let pair = "mutual
def even : Nat → Nat | 0 => 1 | n + 1 => odd n
def odd : Nat → Nat | 0 => 0 | n + 1 => even n
end
def step";
    desk.edit("corridor/Step.lean", "def step", pair);
    desk.edit("corridor/Step.lean", "w.x - 1", "w.x - even (2 * w.x + 400)");
    let costliest = &desk.json("check corridor --profile --quick", 0)["profile"][0];
    assert!(costliest["name"] == "even" && costliest["share"].as_f64() > Some(0.5), "{costliest}");
}

#[test]
fn a_model_that_disagrees_gets_no_profile() {
    let desk = Desk::corridor();
    desk.edit("corridor/Step.lean", ".ok ⟨w.x - 1⟩", ".ok w");
    assert!(desk.json("check corridor --profile", 1).get("profile").is_none());
}
