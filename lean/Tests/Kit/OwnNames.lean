import GenLean.Kit

/-! A model that does not open `Kit` keeps its own names, and Lean's own instances. -/

open GenLean

inductive Dir | north | south
structure Point where
  index : Nat
structure Grid where
  points : List Point
def Budget := Nat
def onArrow (grid : Grid) : Dir := if grid.points.isEmpty then Dir.north else Dir.south

example : onArrow (Grid.mk [Point.mk 1]) = Dir.south := rfl
example : Budget = Nat := rfl
example (a b : Nat) : (a == b) = decide (a = b) := rfl
