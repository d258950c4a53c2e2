import GenLean.Draw.Frame

/-!
Masks and frames one bit at a time, for proofs about all worlds. To show that two are equal, start
with `apply Nat.eq_of_testBit_eq`. With these lemmas `simp` then leaves a claim about Booleans.
-/

namespace GenLean

@[simp] theorem Mask.testBit_minus (mask other : Mask) (i : Nat) :
    (Mask.minus mask other).testBit i = (mask.testBit i && !other.testBit i) := by
  simp only [Mask.minus, Nat.xor_eq, Nat.land_eq, Nat.testBit_xor, Nat.testBit_and]
  cases mask.testBit i <;> cases other.testBit i <;> rfl

@[simp] theorem Frame.testBit_paint (frame : Frame) (mask : Mask) (colour i : Nat) :
    (Frame.paint frame mask colour).testBit i =
      ((frame.testBit i || (mask * 15).testBit i) ^^ (mask * (15 - colour)).testBit i) := by
  simp [Frame.paint]

/-- Each bit of a mask is a bit of any mask that it lies within. -/
theorem Mask.testBit_of_within {mask other : Mask} (h : Mask.within mask other = true) (i : Nat)
    (set : mask.testBit i = true) : other.testBit i = true := by
  rw [← Nat.eq_of_beq_eq_true h, Nat.land_eq, Nat.testBit_and] at set
  exact (Bool.and_eq_true_iff.1 set).2

end GenLean
