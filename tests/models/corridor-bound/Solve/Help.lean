import GenLean.Solve.Help
import Step

open GenLean Solve

/-- Only left and right get the dot anywhere. -/
def sideways : Help step Board World :=
  .ofActions (fun _ _ => [.left, .right]) fun b w action _ => by cases action <;> simp [step]

/-- The dot needs an action for each column up to the flag. -/
def help := sideways.withBound (fun b w => b.flag - w.x) fun b => by
  refine bounds_of_moves ?_ ?_ <;> intro w next (move : _ ∈ [step b w .left, step b w .right])
  all_goals
    simp only [step, List.mem_cons, List.not_mem_nil] at move
    grind
