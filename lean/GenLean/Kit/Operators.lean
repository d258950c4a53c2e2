/-!
Makes `==` on numbers, and `if` on a `Bool`, as fast in the kernel as `Nat.beq` and `cond`, wherever
`Kit` is open. Lean's own instances go through proofs, which more than doubles their cost.
-/

namespace GenLean.Kit

scoped instance fastBEq : BEq Nat := ⟨Nat.beq⟩

scoped instance fastBEq_lawful : LawfulBEq Nat where
  rfl := Nat.beq_refl _
  eq_of_beq := Nat.eq_of_beq_eq_true

@[inline] scoped instance fastIf (test : Bool) : Decidable (test = true) :=
  test.casesOn (isFalse Bool.false_ne_true) (isTrue rfl)

end GenLean.Kit
