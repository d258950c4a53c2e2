import GenLean.Draw.Bits
import GenLean.Kit.Lemmas.Boxes

/-! Which numbers are true masks, and the colour of a pixel after one is painted. -/

namespace GenLean.Mask
open Kit

/-- Every hexadecimal digit is 0 or 1. Painting any other number would smear into the next pixel. -/
def IsStencil (n : Nat) : Prop := ∀ i, n.testBit i = true → i % 4 = 0

namespace IsStencil
variable {m n : Nat}

/-- The empty mask. -/
theorem zero : IsStencil 0 := by simp [IsStencil]

/-- The top left pixel. -/
theorem one : IsStencil 1 := fun _ set => by rw [Nat.testBit_one_eq_true_iff_self_eq_zero.1 set]

/-- Two stencils together. -/
theorem union (left : IsStencil m) (right : IsStencil n) : IsStencil (m ||| n) := by
  grind [IsStencil]

/-- A stencil less any bits. -/
theorem minus (h : IsStencil m) : IsStencil (Mask.minus m n) := fun i set =>
  h i (by simp_all)

/-- A stencil that is moved. -/
theorem move (h : IsStencil m) {x y : Nat} : IsStencil (Mask.move m x y) := by
  change IsStencil (m <<< (4 * x + 256 * y))
  grind [IsStencil]

/-- A stencil that is moved, and cut at the edges of the screen. -/
theorem shift (h : IsStencil m) {x y toX toY : Nat} : IsStencil (Mask.shift m x y toX toY) := by
  have kept (columns : Nat) : IsStencil (m &&& columns) := by grind [IsStencil]
  have back {n all : Nat} (h : IsStencil n) : IsStencil (n >>> (4 * x + 256 * y) &&& all) := by
    intro i set
    have := h (4 * x + 256 * y + i) (by simp_all)
    omega
  exact back (kept _).move

/-- Copies of a stencil that are whole pixels apart, and do not overlap. -/
theorem repeated (h : IsStencil m) {gap : Nat} (apart : m < 2 ^ gap ∧ 0 < gap ∧ gap % 4 = 0)
    (count : Nat) : IsStencil (m * Mask.comb gap count) := by
  induction count with
  | zero => rw [show Mask.comb gap 0 = 0 from Nat.zero_div _]; exact zero
  | succ count ih =>
    intro i
    rw [comb_succ apart.2.1, Nat.mul_succ, Nat.mul_left_comm, Nat.testBit_two_pow_mul_add _ apart.1]
    have := h i
    have := ih (i - gap)
    split <;> grind only

/-- A comb whose teeth are whole pixels apart. -/
theorem comb {gap count : Nat} (apart : 0 < gap ∧ gap % 4 = 0 := by decide) :
    IsStencil (Mask.comb gap count) :=
  Nat.one_mul (Mask.comb ..) ▸ one.repeated ⟨Nat.one_lt_two_pow (by omega), apart⟩ count

/-- A rectangle that is no wider than the screen. -/
theorem rect {x y width height : Nat} (fits : width ≤ 64) :
    IsStencil (Mask.rect x y width height) :=
  have short : ∀ width ≤ 64, Mask.comb 4 width < 2 ^ 256 := by decide +kernel
  (repeated comb ⟨short width fits, by decide, rfl⟩ height).move

/-- Each digit is 0 or 1, so a product with a colour never carries. -/
theorem digit_mul (h : IsStencil m) (i : Nat) : m >>> (4 * i) % 16 ≤ 1 ∧
    ∀ c < 16, (m * c) >>> (4 * i) % 16 = m >>> (4 * i) % 16 * c := by
  have low {m} (h : IsStencil m) : m % 16 ≤ 1 := Nat.le_of_testBit fun j set => by
    rw [Nat.testBit_mod_two_pow m 4, Bool.and_eq_true, decide_eq_true_eq] at set
    rw [show j = 0 by have := h j set.2; omega]
    rfl
  have apart {m c} (h : IsStencil m) (_ : c < 16) :
      m * c % 16 = m % 16 * c ∧ m * c / 16 = m / 16 * c := by
    have : m * c = 16 * (m / 16 * c) + m % 16 * c := by
      rw [← Nat.mul_assoc, ← Nat.add_mul, Nat.div_add_mod]
    have := Nat.mul_le_mul_right c (low h)
    omega
  induction i generalizing m with
  | zero => exact ⟨low h, fun _ small => (apart h small).1⟩
  | succ i ih =>
    have next (n : Nat) : n >>> (4 * (i + 1)) = (n / 16) >>> (4 * i) := by
      rw [Nat.mul_succ, Nat.add_comm, Nat.shiftRight_add, Nat.shiftRight_eq_div_pow n]
    have := @ih (m / 16) fun j set => by
      have := h (j + 4) (Nat.testBit_div_two_pow (n := 4) m j ▸ set)
      omega
    simp only [next]
    exact ⟨this.1, fun c small => (apart h small).2 ▸ this.2 c small⟩

/-- The same, bit by bit. -/
theorem testBit_mul {colour : Nat} (h : IsStencil m) (small : colour < 2 ^ 4) (i : Nat) {bit : Nat}
    (low : bit < 4) :
    (m * colour).testBit (4 * i + bit) = (m.testBit (4 * i) && colour.testBit bit) := by
  have inDigit (n : Nat) {bit : Nat} (low : bit < 4) :
      n.testBit (4 * i + bit) = (n >>> (4 * i) % 16).testBit bit := by
    rw [Nat.testBit_mod_two_pow _ 4, decide_eq_true low, Nat.testBit_shiftRight, Bool.true_and]
  have ⟨digit, scaled⟩ := h.digit_mul i
  rw [inDigit _ low, scaled _ small,
    show m.testBit (4 * i) = _ from inDigit m (bit := 0) (by decide)]
  obtain same | same := Nat.le_one_iff_eq_zero_or_eq_one.1 digit <;> simp [same]

/-- Painting a stencil colours its pixels and leaves the others. A colour above 15 counts as 15. -/
theorem colourIn_paint (h : IsStencil m) (p : Point) (frame colour : Nat) :
    p.colourIn (Frame.paint frame m colour) =
      if p.colourIn m = 0 then p.colourIn frame else 15 - (15 - colour) := by
  have digit (n : Nat) : p.colourIn n = n >>> (4 * (p.x + 64 * p.y)) % 2 ^ 4 := by
    rw [← Nat.and_two_pow_sub_one_eq_mod, Nat.mul_add, ← Nat.mul_assoc]
    rfl
  have ⟨bit, scaled⟩ := h.digit_mul (p.x + 64 * p.y)
  have table : ∀ old < 16, ∀ bit ≤ 1, ∀ c < 16,
      (old ||| bit * 15) ^^^ bit * c = if bit = 0 then old else 15 - c := by decide +kernel
  change p.colourIn ((frame ||| m * 15) ^^^ m * (15 - colour)) = _
  simp only [digit, Nat.shiftRight_xor_distrib, Nat.shiftRight_or_distrib, Nat.xor_mod_two_pow,
    Nat.or_mod_two_pow]
  rw [scaled 15 (by decide), scaled _ (by omega)]
  exact table _ (Nat.mod_lt _ (by decide)) _ bit _ (by omega)

end IsStencil
end GenLean.Mask
