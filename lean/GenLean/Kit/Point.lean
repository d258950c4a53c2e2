import GenLean.Draw.Frame
import GenLean.Kit.Dir
import GenLean.Kit.Print

/-!
Pixels, cells and other places. Coordinates are natural numbers, so what passes the top or the left
edge stops at 0.
-/

namespace GenLean.Kit

/-- A column and a row, counted from the top left. -/
structure Point where
  (x y : Nat)

namespace Point

instance : BEq Point := ⟨fun p q => (Nat.beq p.1 q.1).casesOn false (Nat.beq p.2 q.2)⟩

instance : LawfulBEq Point where
  rfl {p} := show (Nat.beq p.1 p.1).casesOn false (Nat.beq p.2 p.2) = true by
    rw [Nat.beq_refl, Nat.beq_refl]
  eq_of_beq {p q} (same : (Nat.beq p.1 q.1).casesOn false (Nat.beq p.2 q.2) = true) := by
    cases column : Nat.beq p.1 q.1 <;> rw [column] at same
    · cases same
    · exact congr (congrArg mk (Nat.eq_of_beq_eq_true column)) (Nat.eq_of_beq_eq_true same)

instance : DecidableEq Point := fun _ _ => decidable_of_iff _ beq_iff_eq

instance : Repr Point := ⟨fun p _ => printFields [("x", repr p.x), ("y", repr p.y)]⟩

/-- Evaluates a point once and passes it on, so that the kernel knows it when it comes again. -/
@[inline] def force {α : Type} (p : Point) (k : Point → α) : α :=
  p.casesOn fun x y => Fast.force x fun x => Fast.force y fun y => k ⟨x, y⟩

instance : Add Point := ⟨fun p q => ⟨Nat.add p.x q.x, Nat.add p.y q.y⟩⟩

instance : Sub Point := ⟨fun p q => ⟨Nat.sub p.x q.x, Nat.sub p.y q.y⟩⟩

/-- The point some steps away in a direction. -/
def moved (p : Point) (d : Dir) (steps : Nat) : Point :=
  p.casesOn fun x y =>
    d.casesOn ⟨x, Nat.sub y steps⟩ ⟨x, Nat.add y steps⟩ ⟨Nat.sub x steps, y⟩ ⟨Nat.add x steps, y⟩

/-- The steps between two points, across plus down. -/
def distance (p q : Point) : Nat :=
  Nat.add (Nat.add (Nat.sub p.x q.x) (Nat.sub q.x p.x))
    (Nat.add (Nat.sub p.y q.y) (Nat.sub q.y p.y))

/-- Moves a mask or a frame from the top left to the point. It wraps at the right edge. -/
def place (p : Point) (mask : Mask) : Mask := p.casesOn (Mask.move mask)

/-- The mask of this one pixel, for `x` below 64. -/
def pixel (p : Point) : Mask := p.casesOn Mask.pixel

/-- Whether a mask covers the point. -/
def isIn (p : Point) (mask : Mask) : Bool := p.casesOn (Mask.has mask)

/-- The colour that a frame has at the point. -/
def colourIn (p : Point) (frame : Frame) : Nat := p.casesOn (Frame.get frame)

/-- The pixel that an action clicks. Other actions have none. -/
def ofAction (action : Action) : Option Point :=
  action.casesOn none none none none none (fun x y => some ⟨x, y⟩) none

end Point
end GenLean.Kit
