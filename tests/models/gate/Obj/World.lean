import GenLean

open GenLean

/-- A level, as its first screen shows it. -/
structure Board where
  (walls pits goal gate lever : Mask)
deriving DecidableEq, Repr

/-- The player's cell, the moves that are left, and the state of the gate. -/
structure World where
  (x y left : Nat)
  isOpen : Bool
deriving DecidableEq, Repr

/-- The pixels of the player. -/
def World.cell (w : World) : Mask := Mask.rect (4 * w.x) (4 * w.y) 4 4
