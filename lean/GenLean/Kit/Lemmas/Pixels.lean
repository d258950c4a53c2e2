import GenLean.Kit.Lemmas.Points
import GenLean.Kit.Lemmas.Union
import GenLean.Kit.Rows

/-! Single pixels: each is a power of two. How one meets a mask, moves, and lies in a union. -/

namespace GenLean.Mask
open Kit
variable {mask other : Mask} {p : Point}

/-- A pixel is one bit. -/
theorem pixel_eq_two_pow (x y : Nat) : pixel x y = 2 ^ offset x y := Nat.one_shiftLeft _

/-- The bit of a point's pixel, in the form that `isIn_iff_testBit` has. -/
theorem testBit_pixel (p : Point) (i : Nat) :
    p.pixel.testBit i = decide (4 * p.x + 256 * p.y = i) :=
  (congrArg (Nat.testBit · i) (Nat.one_shiftLeft _)).trans Nat.testBit_two_pow

/-- Masks that share a bit meet. -/
theorem meets_of_testBit {i : Nat} (first : mask.testBit i = true)
    (second : other.testBit i = true) : meets mask other = true :=
  have both : (mask &&& other).testBit i = true := by rw [Nat.testBit_and, first, second]; rfl
  Nat.ble_eq_true_of_le (Nat.le_trans Nat.one_le_two_pow (Nat.ge_two_pow_of_testBit both))

/-- One bit meets just the masks that have it. -/
theorem meets_two_pow (i : Nat) (mask : Mask) : meets (2 ^ i) mask = mask.testBit i := by
  cases has : mask.testBit i
  · rw [meets, Nat.land_eq, show 2 ^ i &&& mask = 0 from Nat.eq_of_testBit_eq (by grind)]
    rfl
  · exact meets_of_testBit Nat.testBit_two_pow_self has

/-- The pixel below is 256 bits on, and the one to the right 4. -/
theorem nudge_two_pow (i : Nat) :
    nudge (2 ^ i) .down = 2 ^ (i + 256) ∧ nudge (2 ^ i) .right = 2 ^ (i + 4) := by
  have shifted (n : Nat) : Nat.shiftLeft (2 ^ i) n = 2 ^ (i + n) := by
    rw [Nat.shiftLeft_eq', Nat.shiftLeft_eq, Nat.pow_add]
  rw [nudge, nudge, shifted, shifted]
  exact ⟨congrArg (fun n => 2 ^ (i + n)) (by decide), congrArg (fun n => 2 ^ (i + n)) rfl⟩

/-- Two masks together cover just what either does. -/
theorem isIn_or_iff :
    p.isIn (mask ||| other) = true ↔ p.isIn mask = true ∨ p.isIn other = true := by
  grind only [isIn_iff_testBit, Nat.testBit_or]

/-- A union covers just what one of its parts does. -/
theorem isIn_union {α : Type} {xs : List α} {f : α → Mask} :
    p.isIn (Fast.union xs f) = true ↔ ∃ x ∈ xs, p.isIn (f x) = true := by
  grind only [isIn_iff_testBit, Fast.testBit_union]

end GenLean.Mask
