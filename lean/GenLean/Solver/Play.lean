import GenLean.Solve.Help
import GenLean.Solver.Search

/-! Turns a help into a search for actions. Nothing here is trusted or sealed. -/

namespace GenLean.Solver
open Solve
variable {B W F S : Type} {step : B → W → Action → Res W}

/-- Says whether the states of a type are numbers, which a certificate can pack. -/
class Packs (S : Type) where
  number? : Option (S → Nat)

instance (priority := low) : Packs S := ⟨none⟩
instance : Packs Nat := ⟨some id⟩

/-- A value as a Lean term, on one line. -/
def printed {α : Type} (printer : Repr α) (value : α) : String :=
  (printer.reprPrec value 0).pretty 1000000000

/-- Finds the actions that take the model through some states and then win. -/
def follow (step : W → Action → Res W) (actions : List Action) (isAt : W → S → Bool) (w : W) :
    List S → Option (List Action)
  | [] => (actions.find? (step w · matches .won _)).map ([·])
  | s :: rest => do
    let (action, next) ← actions.findSome? fun action =>
      match step w action with
      | .ok next => if isAt next s then some (action, next) else none
      | _ => none
    return action :: (← follow step actions isAt next rest)

/-- The keys first, then the clicks from the top left. -/
def inOrder : List Action := keys ++ (everyAction.drop keys.length).reverse

/-- The game of a help. -/
def Space.ofHelp [Packs S] (help : Help step F S) (facts : F) (b : B) (w : W) : Space S :=
  let same s t := @decide _ (help.stateEq s t)
  { start := help.abstract facts w
    moves := help.moves facts
    bound := help.bound facts
    same
    hash := (Packs.number? (S := S)).getD fun s => (printed help.stateRepr s).hash.toNat
    play := fun way => match help.meets with
      | none => follow (step b) inOrder (fun w => same (help.abstract facts w)) w way
      | some meets => follow (step b) inOrder (meets facts) w way.reverse }

end GenLean.Solver
