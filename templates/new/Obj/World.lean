import GenLean
-- Next: `import GenLean.Kit` and `open GenLean Kit` give points, budgets, grids and more.

/-! The things of the game. -/

open GenLean

/-- What stays the same during a level. -/
structure Board where
  /-- The level, from 0. -/
  number : Nat
  /-- The level's first screen, on which everything else is drawn. -/
  background : Frame
  -- Next: add the walls, the goal or the budget, as in `walls : Mask`.
deriving DecidableEq, Repr

/-- What actions change, whether or not the screen shows it. -/
structure World where
  /-- The number of moves made in this attempt. -/
  moves : Nat
  -- Next: add what moves, as in `(x y : Nat)`.
deriving DecidableEq, Repr
