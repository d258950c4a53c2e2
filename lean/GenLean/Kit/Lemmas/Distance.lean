import GenLean.Kit.Point

/-! What a move can do to a distance, for lower bounds and for proofs that a goal is too far. -/

namespace GenLean.Kit.Point
variable (p q : Point)

theorem distance_eq : p.distance q = (p.x - q.x) + (q.x - p.x) + ((p.y - q.y) + (q.y - p.y)) := rfl

@[simp] theorem distance_self : p.distance p = 0 := by
  simp only [distance_eq, Nat.sub_self]

private theorem gap_le {a next steps : Nat} (goal : Nat) (up : next ≤ a + steps)
    (down : a ≤ next + steps) :
    (a - goal) + (goal - a) ≤ (next - goal) + (goal - next) + steps := by
  rcases Nat.le_total a goal with before | after
  · rw [Nat.sub_eq_zero_of_le before, Nat.zero_add, Nat.add_assoc]
    refine Nat.le_add_left_of_le (Nat.sub_le_of_le_add ?_)
    rw [Nat.add_assoc, Nat.add_comm steps]
    exact Nat.le_trans (Nat.le_add_of_sub_le Nat.le.refl) (Nat.add_le_add_left up _)
  · rw [Nat.sub_eq_zero_of_le after, Nat.add_zero, Nat.add_right_comm]
    refine Nat.le_add_right_of_le (Nat.sub_le_of_le_add (Nat.le_trans down ?_))
    rw [Nat.add_right_comm]
    exact Nat.add_le_add_right (Nat.le_add_of_sub_le Nat.le.refl) _

/-- A move of some steps comes at most that much nearer to any point. -/
theorem distance_le_moved (d : Dir) (steps : Nat) :
    p.distance q ≤ (p.moved d steps).distance q + steps := by
  have back (a goal : Nat) := gap_le (a := a) (steps := steps) goal
    (Nat.le_add_right_of_le (Nat.sub_le a steps)) (Nat.le_add_of_sub_le Nat.le.refl)
  have on (a goal : Nat) := gap_le (a := a) (steps := steps) goal Nat.le.refl
    (Nat.le_add_right_of_le (Nat.le_add_right ..))
  cases d
  · exact Nat.le_trans (Nat.add_le_add_left (back ..) _) (Nat.le_of_eq (Nat.add_assoc ..).symm)
  · exact Nat.le_trans (Nat.add_le_add_left (on ..) _) (Nat.le_of_eq (Nat.add_assoc ..).symm)
  · exact Nat.le_trans (Nat.add_le_add_right (back ..) _) (Nat.le_of_eq (Nat.add_right_comm ..))
  · exact Nat.le_trans (Nat.add_le_add_right (on ..) _) (Nat.le_of_eq (Nat.add_right_comm ..))

end GenLean.Kit.Point
