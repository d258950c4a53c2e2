import Obj.World
import Seen

/-! How each level starts. -/

open GenLean Kit

/-- Starts a level from its number and its first screen. Lean counts levels from 0, and reports
from 1. Nothing is claimed of a level that gives `none`. -/
def level (number : Nat) (first : Frame) : Option (Board × World) :=
  -- Next: take what moves from Seen.lean, or read it off the screen: `Frame.maskOf first 9` is the
  -- set of blue pixels. `gen-lean show RECORDING --level N --lean-term` prints a still background.
  some ({ number, background := first }, { moves := 0 })
