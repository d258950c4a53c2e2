import GenLean.Fast

/-! The union of some masks, or of any sets that are held in numbers, bit by bit. -/

namespace GenLean.Fast
variable {α : Type} {xs : List α} {f : α → Nat} {i : Nat}

/-- A union has just the bits of its parts. -/
theorem testBit_union : (union xs f).testBit i = true ↔ ∃ x ∈ xs, (f x).testBit i = true := by
  induction xs <;> simp_all [union]

/-- A union has each bit of any one part. -/
theorem testBit_union_of_mem {x : α} (listed : x ∈ xs) (has : (f x).testBit i = true) :
    (union xs f).testBit i = true :=
  testBit_union.2 ⟨x, listed, has⟩

end GenLean.Fast
