import GenLean.Kit.Lemmas.Ticks
import GenLean.Kit.Rows

/-! Nudges and rows, bit by bit. -/

namespace GenLean.Mask
open Kit

theorem testBit_nudge (mask : Mask) (d : Dir) (i : Nat) :
    (nudge mask d).testBit i = match d with
      | .up => mask.testBit (256 + i)
      | .down => decide (256 ≤ i) && mask.testBit (i - 256)
      | .left => mask.testBit (4 + i)
      | .right => decide (4 ≤ i) && mask.testBit (i - 4) := by
  cases d
  · exact Nat.testBit_shiftRight (i := offset 0 1) mask
  · exact Nat.testBit_shiftLeft (i := offset 0 1) mask
  · exact Nat.testBit_shiftRight (i := offset 1 0) mask
  · exact Nat.testBit_shiftLeft (i := offset 1 0) mask

/-- Rows have the seeds that are on their ground, and stay on it. -/
theorem rowsFrom_between (ground seeds : Mask) (d : Dir) (i : Nat) :
    (seeds.testBit i → ground.testBit i → (rowsFrom ground seeds d).testBit i) ∧
      ((rowsFrom ground seeds d).testBit i → ground.testBit i) := by
  unfold rowsFrom
  cases ran : runTicks (Nat.succ ground) (rowsFrom.tick ground d) (Nat.land seeds ground)
  · exact ⟨fun _ => id, id⟩
  refine (runTicks_keeps (fun row : Mask => (seeds.testBit i → ground.testBit i → row.testBit i) ∧
    (row.testBit i → ground.testBit i)) ran ?_ fun row next kept ticked => ?_).1
  · simp +contextual only [Nat.land_eq, Nat.testBit_and, Bool.and_eq_true, and_self, implies_true]
  · rw [rowsFrom.tick, force_eq, cond_eq_ite] at ticked
    split at ticked <;> cases ticked
    simp only [Nat.lor_eq, Nat.land_eq, Nat.testBit_or, Nat.testBit_and, Bool.or_eq_true,
      Bool.and_eq_true]
    exact ⟨fun seed on => .inl (kept.1 seed on), (·.elim kept.2 And.right)⟩

end GenLean.Mask
