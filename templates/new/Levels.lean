import Obj.World

/-! How each level starts. -/

open GenLean

/-- Starts a level from its number and its first screen. Lean counts levels from 0, and reports
from 1. Nothing is claimed of a level that gives `none`. -/
def level (number : Nat) (first : Frame) : Option (Board × World) :=
  match number with
  -- Next: read things off the screen. `Frame.maskOf first 9` is the set of blue pixels.
  | {{ starter.level }} => some ({ background := first }, { moves := 0 })
  | _ => none
