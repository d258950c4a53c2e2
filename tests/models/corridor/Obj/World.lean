import GenLean

/-- The corridor. -/
structure Board where
  /-- The column of the flag. -/
  flag : Nat
deriving DecidableEq, Repr

/-- The dot. -/
structure World where
  x : Nat
deriving DecidableEq, Repr
