import GenLean.Kit.Plane

/-! Rectangles that move and meet, in plain arithmetic, for proofs. -/

namespace GenLean.Kit.Rect

theorem moved_eq (r : Rect) (d : Dir) (steps : Nat) : r.moved d steps =
    { r with x := (r.corner.moved d steps).x, y := (r.corner.moved d steps).y } := by
  cases d <;> rfl

theorem meets_iff (r other : Rect) : r.meets other = true ↔
    r.y < other.y + other.height ∧ other.y < r.y + r.height ∧
      r.x < other.x + other.width ∧ other.x < r.x + r.width := by
  simp only [meets, Bool.and_eq_true, Nat.blt_eq, Nat.add_eq, and_assoc]

end GenLean.Kit.Rect
