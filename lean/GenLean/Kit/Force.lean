import GenLean.Draw.Mask

/-!
Evaluating masks in loops.

The kernel files what it has computed under a hash that sees only the lowest 64 bits of a number:
the first 16 pixels of a mask. The masks of a loop mostly agree there, so under `Fast.force` each
round would search through all the rounds before it.
-/

namespace GenLean.Mask

/-- The mask, in a term whose hash depends on `digest`. -/
def force.tagged (_digest : Nat) (mask : Mask) : Mask := mask

/-- Evaluates a mask or a frame once, and passes it on beside a digest of all its pixels. -/
def force {α : Type} (mask : Mask) (k : Mask → α) : α :=
  Fast.force (Nat.mod mask 4294967291) fun digest =>
    Fast.force mask fun mask => k (force.tagged digest mask)

@[simp] theorem force_eq {α : Type} (mask : Mask) (k : Mask → α) : force mask k = k mask := rfl

end GenLean.Mask
