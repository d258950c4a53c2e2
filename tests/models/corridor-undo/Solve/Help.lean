import GenLean.Solve.Drop
import Step

/-! The solver's game: the corridor with no undo stack and no count of moves. -/

open GenLean Solve

def help : Help step Board World :=
  .dropUndo (.ofKeys step) (fun _ w => { x := w.x }) (fun _ w => w.trail.map ({ x := · }))
    (fun b w action => by cases action <;> simp [step, World.goTo, World.undo] <;> grind)
    (fun b w action => by cases action <;> simp [step, World.goTo, World.undo] <;> grind)
