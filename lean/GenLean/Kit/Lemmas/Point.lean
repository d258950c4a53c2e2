import GenLean.Kit.Point

/-! Points in plain arithmetic, for proofs. -/

namespace GenLean.Kit.Point
variable (p q : Point) (steps : Nat) (mask : Mask)

@[simp, grind =] theorem force_eq {α : Type} (k : Point → α) : p.force k = k p := rfl

@[simp, grind =] theorem add_eq : p + q = ⟨p.x + q.x, p.y + q.y⟩ := rfl
@[simp, grind =] theorem sub_eq : p - q = ⟨p.x - q.x, p.y - q.y⟩ := rfl

@[simp, grind =] theorem moved_up : p.moved .up steps = ⟨p.x, p.y - steps⟩ := rfl
@[simp, grind =] theorem moved_down : p.moved .down steps = ⟨p.x, p.y + steps⟩ := rfl
@[simp, grind =] theorem moved_left : p.moved .left steps = ⟨p.x - steps, p.y⟩ := rfl
@[simp, grind =] theorem moved_right : p.moved .right steps = ⟨p.x + steps, p.y⟩ := rfl

theorem place_eq : p.place mask = Mask.move mask p.x p.y := rfl
theorem pixel_eq : p.pixel = Mask.pixel p.x p.y := rfl
theorem isIn_eq : p.isIn mask = Mask.has mask p.x p.y := rfl
theorem colourIn_eq (frame : Frame) : p.colourIn frame = Frame.get frame p.x p.y := rfl

end GenLean.Kit.Point
