import GenLean.Kit

/-! The things of the game. -/

open GenLean Kit

/-- What stays the same during a level. -/
structure Board where
  /-- The level, from 0. -/
  number : Nat
  /-- The level's first screen, on which everything else is drawn. -/
  background : Frame
  -- Next: add the walls or the goal, as in `walls : Mask`.
deriving DecidableEq, Repr

/-- What actions change, whether or not the screen shows it. -/
structure World where
  /-- The number of moves made in this attempt. -/
  moves : Nat
  -- Next: add what moves, as in `player : Point` and `budget : Budget`.
deriving DecidableEq, Repr
