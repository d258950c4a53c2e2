import GenLean

/-- The corridor. -/
structure Board where
  /-- The column of the flag. -/
  flag : Nat
deriving DecidableEq, Repr

/-- The dot, and what no screen shows. -/
structure World where
  x : Nat
  /-- The columns that undo goes back to, the latest first. -/
  trail : List Nat := []
  /-- How many times the dot has walked or gone back. -/
  moves : Nat := 0
deriving DecidableEq, Repr
