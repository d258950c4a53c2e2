import GenLean.Kit.Plane

/-! The mask of a rectangle has the bit of each pixel in it. It is a product of two combs. -/

namespace GenLean.Mask

/-- A comb, one tooth at a time. -/
theorem comb_succ {gap : Nat} (wide : 0 < gap) (count : Nat) :
    comb gap (count + 1) = 2 ^ gap * comb gap count + 1 := by
  have two : 1 < 2 ^ gap := Nat.one_lt_two_pow (by omega)
  have plain (count : Nat) : comb gap count = ((2 ^ gap) ^ count - 1) / (2 ^ gap - 1) := by
    change (1 <<< (gap * count) - 1) / (1 <<< gap - 1) = _
    rw [Nat.one_shiftLeft, Nat.one_shiftLeft, Nat.pow_mul]
  simp only [plain]
  obtain ⟨less, same⟩ : ∃ less, 2 ^ gap = less + 1 := ⟨2 ^ gap - 1, by omega⟩
  have ⟨ones, all⟩ : ∃ ones, (less + 1) ^ count = less * ones + 1 :=
    count.rec ⟨0, rfl⟩ fun _ ⟨ones, all⟩ => ⟨(less + 1) * ones + 1, by grind⟩
  have more : (less + 1) ^ (count + 1) = less * ((less + 1) * ones + 1) + 1 := by grind
  simp only [same, all, more, Nat.add_sub_cancel,
    Nat.mul_div_cancel_left _ (show 0 < less by omega)]

/-- A product with a comb repeats a row. -/
theorem testBit_mul_comb {gap count row i bit : Nat} (wide : bit < gap) (fits : row < 2 ^ gap)
    (inside : i < count) :
    (row * comb gap count).testBit (gap * i + bit) = row.testBit bit := by
  induction count generalizing i with
  | zero => cases inside
  | succ count ih =>
    rw [comb_succ (by omega), Nat.mul_succ, Nat.mul_left_comm, Nat.testBit_two_pow_mul_add _ fits]
    cases i with
    | zero => simp [wide]
    | succ i => rw [Nat.mul_succ, if_neg (by omega), ← ih (i := i) (by omega)]; congr 1; omega

/-- A rectangle has each pixel within its width and height. -/
theorem testBit_rect {x y width height i j : Nat} (narrow : width ≤ 64) (across : i < width)
    (down : j < height) : (rect x y width height).testBit (offset (x + i) (y + j)) := by
  have short (width : Nat) : comb 4 width < 2 ^ (4 * width) := by
    induction width with
    | zero => decide
    | succ width ih => rw [comb_succ (by decide), Nat.mul_succ, Nat.pow_add]; omega
  have row := testBit_mul_comb (gap := 4) (row := 1) (bit := 0) (by decide) (by decide) across
  have place : offset (x + i) (y + j) = 256 * j + 4 * i + offset x y := by
    simp only [offset, Nat.add_eq, Nat.mul_eq]
    omega
  rw [rect, move, Nat.shiftLeft_eq', place, Nat.testBit_shiftLeft, Nat.add_sub_cancel,
    Nat.mul_eq, testBit_mul_comb (by omega)
      (Nat.lt_of_lt_of_le (short width) (Nat.pow_le_pow_right Nat.two_pos (by omega))) down]
  simpa using row

end GenLean.Mask

namespace GenLean.Kit.Rect

/-- A box on the plane shows on each pixel of the screen that lies over it. -/
theorem testBit_seenFrom {box : Rect} {corner : Point} {x y : Nat} (across : x < 64) (down : y < 64)
    (inside : box.x ≤ corner.x + x ∧ corner.x + x < box.x + box.width ∧
      box.y ≤ corner.y + y ∧ corner.y + y < box.y + box.height) :
    (box.seenFrom corner).testBit (Mask.offset x y) := by
  rw [← Nat.add_sub_cancel' (n := x) (m := box.x - corner.x) (by omega),
    ← Nat.add_sub_cancel' (n := y) (m := box.y - corner.y) (by omega)]
  simp only [Rect.seenFrom, Rect.mask, Nat.sub_eq, Nat.add_eq]
  exact Mask.testBit_rect (by omega) (by omega) (by omega)

end GenLean.Kit.Rect
