import GenLean.Kit.Undo
import GenLean.Solve.Drop

namespace Tests.Undo
open GenLean Kit Solve

def walked : Undoable Nat := ({ now := 1 } : Undoable Nat).push 2 |>.amend 3 |>.push 4

example : [walked, walked.undo, walked.undo.undo, walked.undo.undo.undo] =
    [⟨4, [3, 1]⟩, ⟨3, [1]⟩, ⟨1, []⟩, ⟨1, []⟩] := by decide +kernel
example : [walked.undo.canUndo, walked.undo.undo.canUndo] = [true, false] := by decide +kernel

-- A checkpoint is written as it prints.
#guard reprStr walked == "{ now := 4, past := [3, 1] }"

structure World where
  x : Undoable Nat
  moves : Nat
deriving DecidableEq, Repr

def step (flag : Nat) (w : World) : Action → Res World
  | .right => if w.x.now = flag then .won w else .ok ⟨w.x.push (w.x.now + 1), w.moves + 1⟩
  | .left => .ok ⟨w.x.amend (w.x.now - 1), w.moves + 1⟩
  | .undo => .ok ⟨w.x.undo, w.moves + 1⟩
  | _ => .ok w

/-- The lemmas are enough for the solver's help. -/
def help : Help step Nat World :=
  .dropUndo (.ofKeys step) (fun _ w => ⟨{ now := w.x.now }, 0⟩)
    (fun _ w => w.x.past.map fun x => ⟨{ now := x }, 0⟩)
    (fun b w action => by cases action <;> simp [step] <;> grind)
    (fun b w action => by cases action <;> simp [step] <;> grind)

end Tests.Undo
