import Model

/-- The wall stops the dot. -/
theorem wall_stops (b : Board) : step b { x := 0 } .left = .ok ⟨0, [0], 1⟩ := rfl
