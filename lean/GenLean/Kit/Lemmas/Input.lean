import GenLean.Kit.Input

/-! Arrows and clicks as plain matches, for proofs. -/

namespace GenLean.Kit
variable {R : Type} (action : Action) (other : R)

@[simp, grind =] theorem Dir.ofAction_up : Dir.ofAction .up = some .up := rfl
@[simp, grind =] theorem Dir.ofAction_down : Dir.ofAction .down = some .down := rfl
@[simp, grind =] theorem Dir.ofAction_left : Dir.ofAction .left = some .left := rfl
@[simp, grind =] theorem Dir.ofAction_right : Dir.ofAction .right = some .right := rfl
@[simp, grind =] theorem Dir.ofAction_interact : Dir.ofAction .interact = none := rfl
@[simp, grind =] theorem Dir.ofAction_click (x y : Nat) : Dir.ofAction (.click x y) = none := rfl
@[simp, grind =] theorem Dir.ofAction_undo : Dir.ofAction .undo = none := rfl

@[simp, grind =] theorem Point.ofAction_eq :
    Point.ofAction action = match action with | .click x y => some ⟨x, y⟩ | _ => none := by
  cases action <;> rfl

@[simp, grind =] theorem isArrow_eq : isArrow action = (Dir.ofAction action).isSome := by
  cases action <;> rfl

@[simp, grind =] theorem isClick_eq : isClick action = (Point.ofAction action).isSome := by
  cases action <;> rfl

@[simp, grind =] theorem onArrow_eq (arrow : Dir → R) : onArrow action other arrow =
    match Dir.ofAction action with | some d => arrow d | none => other := by
  cases action <;> rfl

@[simp, grind =] theorem onClick_eq (click : Point → R) : onClick action other click =
    match Point.ofAction action with | some p => click p | none => other := by
  cases action <;> rfl

end GenLean.Kit
