/-! The bar along an edge of the screen that shows how much of a budget is left. -/

namespace GenLean

/-- How many of a bar's 64 pixels stand for `part` of `whole`. It is Python's
`round(64 * part / whole)`, which takes a tie to the even number. -/
def barLength (part whole : Nat) : Nat :=
  let raised := Nat.add (Nat.mul 128 part) whole
  let nearest := Nat.div raised (Nat.mul 2 whole)
  cond (Nat.beq (Nat.mod raised (Nat.mul 2 whole)) 0) (Nat.mul 2 (Nat.div nearest 2)) nearest

end GenLean
