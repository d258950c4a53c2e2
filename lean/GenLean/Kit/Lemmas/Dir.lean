import GenLean.Kit.Dir

/-! Directions and their turns, for proofs. -/

namespace GenLean.Kit.Dir
variable (d : Dir)

@[simp] theorem mem_all : d ∈ all := by cases d <;> decide

@[simp] theorem ofAction_action : ofAction d.action = some d := by cases d <;> rfl

@[simp] theorem legal_action : d.action.legal = true := by cases d <;> rfl

theorem eq_action_of_ofAction {action : Action} {d : Dir} (arrow : ofAction action = some d) :
    action = d.action := by
  cases action <;> cases arrow <;> rfl

@[simp] theorem opposite_opposite : d.opposite.opposite = d := by cases d <;> rfl

@[simp] theorem clockwise_clockwise : d.clockwise.clockwise = d.opposite := by cases d <;> rfl

@[simp] theorem anticlockwise_clockwise : d.clockwise.anticlockwise = d := by cases d <;> rfl

@[simp] theorem clockwise_anticlockwise : d.anticlockwise.clockwise = d := by cases d <;> rfl

end GenLean.Kit.Dir
