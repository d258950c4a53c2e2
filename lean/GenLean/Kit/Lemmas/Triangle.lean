import GenLean.Kit.Lemmas.Distance

/-! The distance between points is symmetric, and no way round is shorter. -/

namespace GenLean.Kit.Point

/-- The way back is as long. -/
theorem distance_comm (p q : Point) : p.distance q = q.distance p := by
  simp only [distance_eq, Nat.add_comm]

/-- The triangle inequality. -/
theorem distance_triangle (p q r : Point) : p.distance r ≤ p.distance q + q.distance r := by
  have line (a b c : Nat) : a - c + (c - a) ≤ a - b + (b - a) + (b - c + (c - b)) := by omega
  exact Nat.le_trans (Nat.add_le_add (line _ q.x _) (line _ q.y _))
    (Nat.le_of_eq (Nat.add_add_add_comm ..))

/-- A move of some steps goes at most that much further from any point. -/
theorem distance_moved_le (p q : Point) (d : Dir) (steps : Nat) :
    p.distance (q.moved d steps) ≤ p.distance q + steps := by
  have near := distance_le_moved q (q.moved d steps) d steps
  rw [distance_self, Nat.zero_add] at near
  exact Nat.le_trans (distance_triangle p q _) (Nat.add_le_add_left near _)

end GenLean.Kit.Point
