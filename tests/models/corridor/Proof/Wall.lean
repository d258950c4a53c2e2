import Model

/-- The wall stops the dot. -/
theorem wall_stops (b : Board) : step b ⟨0⟩ .left = .ok ⟨0⟩ := rfl
