import GenLean.Results
import GenLean.Kit.Budget

/-!
What the rules of nearly every game say. A rule gives its own name and guard, and takes one of these
as its `effect`. None holds of `unknown`.
-/

namespace GenLean.Kit

/-- What a rule says of the result of a step, from the board, the world and the action. -/
abbrev Effect (B W : Type) := B → W → Action → Res W → Bool

namespace Effect
variable {B W : Type}

/-- Both effects hold. -/
def both (first second : Effect B W) : Effect B W :=
  fun b w action result => first b w action result && second b w action result

/-- Play goes on, in the very same world. -/
def changesNothing [DecidableEq W] : Effect B W :=
  fun _ w _ result => result.isOk && result.holds fun after => decide (after = w)

/-- A part of the world stays as it is, whatever the outcome. -/
def keeps {α : Type} [BEq α] (part : W → α) : Effect B W :=
  fun _ w _ result => result.holds fun after => part after == part w

/-- The budget goes down by `cost`, or to 0, whatever the outcome. -/
def costs (cost : Nat) (budget : W → Budget) : Effect B W := fun _ w _ result =>
  let paid (after : W) := Nat.beq (budget after).1 (Nat.sub (budget w).1 cost)
  result.casesOn paid paid paid false

/-- As `costs`, but a step that clears the level is free. -/
def costsUnlessWon (cost : Nat) (budget : W → Budget) : Effect B W := fun _ w _ result =>
  let paid (cost : Nat) (after : W) := Nat.beq (budget after).1 (Nat.sub (budget w).1 cost)
  result.casesOn (paid cost) (paid 0) (paid cost) false

/-- The level is cleared, or the game is over. -/
def endsAttempt : Effect B W := fun _ _ _ result => result.isWon || result.isLost

/-- The level is cleared exactly when the world after the step passes a test. -/
def winsExactlyWhen (test : B → W → Bool) : Effect B W :=
  fun b _ _ result => result.casesOn (!test b ·) (test b) (!test b ·) false

/-- Unless the level is cleared, the game is over exactly when the world after the step passes a
test. -/
def losesExactlyWhen (test : B → W → Bool) : Effect B W :=
  fun b _ _ result => result.casesOn (!test b ·) (fun _ => true) (test b) false

end Effect
end GenLean.Kit
