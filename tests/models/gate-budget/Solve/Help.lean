import GenLean.Solve.Drop
import Step

/-! The solver's game: the gate with no budget. -/

open GenLean Solve

/-- With two moves left, no step runs out of them. -/
def help : Help step Board World :=
  .dropBudget (.ofRegions step) (fun _ w => { w with left := 2 }) fun b w action => by
    cases action <;> grind [step, walk, World.cell]
