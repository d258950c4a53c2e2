import GenLean.Reference.Basics

/-! What an author may tell the planner. A hint needs no proof, and a wrong one only loses plans. -/

namespace GenLean.Solve

/-- What the planner tells positions apart by: the whole world, or a value of any type. -/
inductive Hints.Key | world | of {α : Type} (value : α)

/-- Each field may be left out. -/
structure Hints (B W : Type) where
  /-- The actions worth trying in a world. Where there are none, the planner finds its own. -/
  actions : B → W → List Action := fun _ _ => []
  /-- Worlds with equal keys count as one, as in `.of (w.place, w.clock % 4)`. -/
  key : B → W → Hints.Key := fun _ _ => .world
  /-- A guess at the number of actions to a win. It may be too high. -/
  estimate : B → W → Nat := fun _ _ => 0
  /-- Which of the goals on the way to a win hold in a world. They are to be reached in order. -/
  subgoals : B → W → List Bool := fun _ _ => []

end GenLean.Solve
