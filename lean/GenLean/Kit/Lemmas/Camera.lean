import GenLean.Kit.Camera

/-! The way from the plane to the screen and back, and the order of layers. -/

namespace GenLean.Kit

namespace Camera
variable {camera : Camera} {point pixel : Point}

theorem scale_eq : camera.scale = 64 / max camera.width camera.height :=
  congrArg (64 / ·) (show camera.width + (camera.height - camera.width) = _ by omega)

theorem toScreen_eq_some : camera.toScreen point = some pixel ↔
    ∃ x < camera.width, ∃ y < camera.height, point = ⟨camera.corner.x + x, camera.corner.y + y⟩ ∧
      pixel = ⟨camera.inset.x + x * camera.scale, camera.inset.y + y * camera.scale⟩ := by
  obtain ⟨x, y⟩ := point
  simp only [toScreen, Point.force, Fast.force_eq, cond_eq_ite, Bool.and_eq_true, Nat.ble_eq,
    Nat.blt_eq, Nat.sub_eq, Nat.add_eq, Nat.mul_eq, Option.ite_none_right_eq_some,
    Option.some.injEq, Point.mk.injEq]
  constructor
  · rintro ⟨⟨⟨_, across⟩, down⟩, rfl⟩
    exact ⟨_, across, _, down, by omega, rfl⟩
  · rintro ⟨_, across, _, down, ⟨rfl, rfl⟩, rfl⟩
    simp [across, down]

/-- A click anywhere in the square that shows a point hits that point. -/
theorem toPlane_of_toScreen (shown : camera.toScreen point = some pixel) {dx dy : Nat}
    (across : dx < camera.scale) (down : dy < camera.scale) :
    camera.toPlane ⟨pixel.x + dx, pixel.y + dy⟩ = some point := by
  obtain ⟨x, left, y, above, rfl, rfl⟩ := toScreen_eq_some.1 shown
  have back {d : Nat} (start n : Nat) (small : d < camera.scale) :
      Nat.div (start + (n * camera.scale + d) - start) camera.scale = n := by
    rw [Nat.add_sub_cancel_left]
    exact Nat.div_eq_of_lt_le (Nat.le_add_right _ _) (by rw [Nat.succ_mul]; omega)
  simp only [toPlane, Nat.sub_eq, Nat.add_assoc, back _ _ across, back _ _ down]
  simp [Point.force, cond_eq_ite, left, above]

/-- The way to the screen and back leads to the same point. -/
theorem toPlane_toScreen (shown : camera.toScreen point = some pixel)
    (narrow : camera.width ≤ 64) (low : camera.height ≤ 64) : camera.toPlane pixel = some point :=
  have positive : 0 < camera.scale := by
    obtain ⟨_, _, _⟩ := toScreen_eq_some.1 shown
    exact scale_eq ▸ Nat.div_pos (by omega) (by omega)
  toPlane_of_toScreen shown positive positive

/-- A point in view shows on the screen, so a legal click hits it. -/
theorem legal_of_toScreen (shown : camera.toScreen point = some pixel) :
    (Action.click pixel.x pixel.y).legal = true := by
  obtain ⟨x, left, y, above, rfl, rfl⟩ := toScreen_eq_some.1 shown
  have fits {n length : Nat} (inside : n < length)
      (most : length ≤ max camera.width camera.height) :
      (64 - length * camera.scale) / 2 + n * camera.scale ≤ 63 := by
    have : length * camera.scale ≤ 64 :=
      Nat.le_trans (Nat.mul_le_mul_right _ most) (scale_eq ▸ Nat.mul_div_le _ _)
    obtain none | some := camera.scale.eq_zero_or_pos
    · simp [none]
    · have := Nat.mul_lt_mul_of_pos_right inside some
      omega
  simp only [Action.legal, Bool.and_eq_true, Nat.ble_eq]
  exact ⟨fits left (by omega), fits above (by omega)⟩

end Camera

namespace Placed

private theorem insert_perm (thing : Placed) (things : List Placed) :
    (inOrder.compiledInsert thing things).Perm (thing :: things) := by
  induction things with
  | nil => exact .rfl
  | cons next rest ih =>
    rw [inOrder.compiledInsert]
    cases Nat.ble thing.layer next.layer
    · exact (ih.cons next).trans (.swap ..)
    · exact .rfl

/-- Drawing order has the same things. -/
theorem inOrder_perm (things : List Placed) : (inOrder things).Perm things := by
  rw [inOrder, Fast.fold_eq, inOrder.insert_eq_compiledInsert]
  induction things with
  | nil => exact .rfl
  | cons thing _ ih => exact (insert_perm ..).trans (ih.cons thing)

/-- In drawing order the layers never fall. -/
theorem inOrder_sorted (things : List Placed) : (inOrder things).Pairwise (·.layer ≤ ·.layer) := by
  rw [inOrder, Fast.fold_eq, inOrder.insert_eq_compiledInsert]
  refine List.foldrRecOn things _ .nil fun sorted rising thing _ => ?_
  induction sorted with
  | nil => simp [inOrder.compiledInsert]
  | cons next rest ih =>
    have := fun other => (insert_perm thing rest).mem_iff (a := other)
    simp only [inOrder.compiledInsert, cond_eq_ite, Nat.ble_eq]
    grind [List.pairwise_cons]

variable {α : Type} {items : List α} {place : α → Placed} {point : Point} {top : α}

private theorem topAt_cases (items : List α) (place : α → Placed) (point : Point) :
    match topAt items place point with
    | none => items.filter (fun item => (place item).covers point) = []
    | some top => top ∈ items.filter (fun item => (place item).covers point) ∧
      ∀ item ∈ items.filter (fun item => (place item).covers point),
        (place item).layer ≤ (place top).layer := by
  rw [topAt, Fast.fold_eq, Fast.filter_eq]
  induction items.filter _ with
  | nil => rfl
  | cons item rest ih =>
    rw [List.foldr_cons]
    generalize rest.foldr _ _ = later at ih
    cases later <;> simp only [cond_eq_ite, Nat.ble_eq] at ih ⊢ <;> grind

/-- Nothing is on top just where nothing covers the point. -/
theorem topAt_eq_none :
    topAt items place point = none ↔ ∀ item ∈ items, (place item).covers point = false := by
  have := topAt_cases items place point
  split at this <;> grind [List.filter_eq_nil_iff]

/-- The item on top covers the point, and none that does is in a higher layer. -/
theorem topAt_highest (found : topAt items place point = some top) :
    top ∈ items ∧ (place top).covers point = true ∧
      ∀ item ∈ items, (place item).covers point = true →
        (place item).layer ≤ (place top).layer := by
  have := topAt_cases items place point
  simpa [found, and_assoc] using this

end Placed
end GenLean.Kit
