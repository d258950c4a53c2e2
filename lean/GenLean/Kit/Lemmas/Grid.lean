import GenLean.Kit.Grid

/-! Rectangles and grids in plain arithmetic, for proofs. -/

namespace GenLean.Kit

@[simp, grind =] theorem Rect.has_iff (r : Rect) (p : Point) :
    r.has p = true ↔ r.x ≤ p.x ∧ p.x < r.x + r.width ∧ r.y ≤ p.y ∧ p.y < r.y + r.height := by
  simp only [Rect.has, Bool.and_eq_true, Nat.ble_eq, Nat.blt_eq, Nat.add_eq, and_assoc]

theorem Rect.mask_eq (r : Rect) (across : r.x + r.width ≤ 64) (down : r.y + r.height ≤ 64) :
    r.mask = Mask.rect r.x r.y r.width r.height := by
  change Mask.rect _ _ (r.width - (r.x + r.width - 64)) (r.height - (r.y + r.height - 64)) = _
  rw [Nat.sub_eq_zero_of_le across, Nat.sub_eq_zero_of_le down]
  rfl

namespace Grid
variable (grid : Grid)

@[simp, grind =] theorem corner_eq (cell : Point) : grid.corner cell =
    ⟨grid.origin.x + grid.pitch * cell.x, grid.origin.y + grid.pitch * cell.y⟩ := rfl

theorem square_eq (cell : Point) : grid.square cell =
    Rect.mask ⟨(grid.corner cell).x, (grid.corner cell).y, grid.size, grid.size⟩ := rfl

theorem clicked_eq (action : Action) :
    grid.clicked action = (Point.ofAction action).bind grid.cellAt := by
  cases action <;> rfl

private theorem branch_eq {α : Type} (a b : Nat) (no yes : α) :
    ((Nat.ble a b).casesOn no yes : α) = if a ≤ b then yes else no := by
  cases test : Nat.ble a b
  · exact (if_neg (Nat.not_le_of_not_ble_eq_true (ne_true_of_eq_false test))).symm
  · exact (if_pos (Nat.le_of_ble_eq_true test)).symm

theorem cellAt_eq (pixel : Point) : grid.cellAt pixel =
    let x := pixel.x - grid.origin.x
    let y := pixel.y - grid.origin.y
    if grid.origin.x ≤ pixel.x ∧ x / grid.pitch < grid.columns ∧ x % grid.pitch < grid.size ∧
      grid.origin.y ≤ pixel.y ∧ y / grid.pitch < grid.rows ∧ y % grid.pitch < grid.size
    then some ⟨x / grid.pitch, y / grid.pitch⟩ else none := by
  have div (a b : Nat) : Nat.div a b = a / b := rfl
  have mod (a b : Nat) : Nat.mod a b = a % b := rfl
  simp only [cellAt, cellAt.along, Fast.force_eq, branch_eq, Nat.sub_eq, div, mod]
  grind

/-- A click hits only cells of the grid. -/
theorem lt_of_cellAt {grid : Grid} {pixel cell : Point} (hit : grid.cellAt pixel = some cell) :
    cell.x < grid.columns ∧ cell.y < grid.rows := by
  obtain ⟨inside, ⟨⟩⟩ := Option.ite_none_right_eq_some.1 (cellAt_eq .. ▸ hit)
  exact ⟨inside.2.1, inside.2.2.2.2.1⟩

end Grid
end GenLean.Kit
