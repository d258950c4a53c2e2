/-! Arithmetic for games whose states and tables are numbers. -/

namespace GenLean.Fast

/-- The kernel runs `Nat.div` faster than `/`, but `omega` knows only `/`. -/
theorem div_eq (a b : Nat) : a.div b = a / b := rfl

/-- The kernel runs `Nat.mod` faster than `%`, but `omega` knows only `%`. -/
theorem mod_eq (a b : Nat) : a.mod b = a % b := rfl

end GenLean.Fast

namespace GenLean.Solve

/-- Numbers of so many `bits` each as one number, with the first the lowest. For `prepare`. -/
def packFields (bits : Nat) (fields : List Nat) : Nat :=
  fields.foldr (fun field later => field + later <<< bits) 0

/-- The largest number up to 255 that passes a test, or else 0. It is found by halving, so all below
a number that passes should pass too. For `prepare`. -/
def largestPassing (test : Nat → Bool) : Nat :=
  [128, 64, 32, 16, 8, 4, 2, 1].foldl (init := 0) fun found more =>
    if test (found + more) then found + more else found

end GenLean.Solve
