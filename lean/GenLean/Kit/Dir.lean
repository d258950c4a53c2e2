import GenLean.Reference.Basics
import GenLean.Kit.Operators

/-! The four directions of the screen, and the arrows that stand for them. -/

namespace GenLean.Kit

/-- A way to face or to go. -/
inductive Dir | up | down | left | right

namespace Dir

instance : BEq Dir := ⟨fun d e => Nat.beq d.ctorIdx e.ctorIdx⟩

instance : LawfulBEq Dir where
  rfl := Nat.beq_refl _
  eq_of_beq {d e} same :=
    have numbered (d : Dir) : ([up, down, left, right].drop d.ctorIdx).headD up = d :=
      d.casesOn rfl rfl rfl rfl
    (numbered d).symm.trans (Nat.eq_of_beq_eq_true same ▸ numbered e)

instance : DecidableEq Dir := fun _ _ => decidable_of_iff _ beq_iff_eq

instance : Repr Dir := ⟨fun d _ => .text (d.casesOn ".up" ".down" ".left" ".right")⟩

/-- The four directions, in the order of ACTION1 to ACTION4. -/
def all : List Dir := [up, down, left, right]

/-- The direction of an arrow. Other actions have none. -/
def ofAction (action : Action) : Option Dir :=
  action.casesOn (some up) (some down) (some left) (some right) none (fun _ _ => none) none

/-- The arrow of a direction. -/
def action (d : Dir) : Action := d.casesOn .up .down .left .right

/-- The way back. -/
def opposite (d : Dir) : Dir := d.casesOn down up right left

/-- A quarter turn to the right: up becomes right. -/
def clockwise (d : Dir) : Dir := d.casesOn right left up down

/-- A quarter turn to the left: up becomes left. -/
def anticlockwise (d : Dir) : Dir := d.casesOn left right down up

end Dir
end GenLean.Kit
