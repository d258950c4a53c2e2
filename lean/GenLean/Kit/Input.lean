import GenLean.Kit.Point

/-! Arrows as directions and clicks as points, for `step` and for the guards of rules. -/

namespace GenLean.Kit
variable {R : Type}

/-- Whether an action is one of ACTION1 to ACTION4. -/
def isArrow (action : Action) : Bool :=
  action.casesOn true true true true false (fun _ _ => false) false

/-- Whether an action is a click. -/
def isClick (action : Action) : Bool :=
  action.casesOn false false false false false (fun _ _ => true) false

/-- Returns `arrow` of the action's direction, or `other` if it is not an arrow. -/
@[macro_inline] def onArrow (action : Action) (other : R) (arrow : Dir → R) : R :=
  (Dir.ofAction action).casesOn other arrow

/-- Returns `click` of the pixel that the action clicks, or `other` if it is not a click. -/
@[macro_inline] def onClick (action : Action) (other : R) (click : Point → R) : R :=
  (Point.ofAction action).casesOn other click

end GenLean.Kit
