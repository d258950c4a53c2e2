import GenLean.Kit.Effect
import GenLean.Kit.Grid
import GenLean.Kit.Input
import GenLean.Kit.Lemmas
import GenLean.Solve.Drop

/-! The solver's tactics and the usual proofs see through a model that is written with `Kit`. -/

namespace Tests.Kit.Solving
open GenLean GenLean.Kit Solve

structure World where
  player : Point
  budget : Budget
deriving DecidableEq, Repr

def goTo (w : World) (player : Point) : Res World :=
  if player == ⟨2, 2⟩ then .won { w with player }
  else w.budget.pay 1 fun budget => { player, budget }

def walk (_ : Unit) (w : World) (a : Action) : Res World :=
  onArrow a (.ok w) fun d => goTo w (w.player.moved d 1)

def jump (grid : Grid) (w : World) (a : Action) : Res World :=
  onClick a (.ok w) fun p => onRegions grid.regions p.x p.y (.ok w) (goTo w)

def start : World := ⟨⟨0, 0⟩, .full 9⟩

example : ((Moves.ofKeys walk).results () start).length = 7 := by decide +kernel

-- Six keys, nine cells and a miss.
example : ((Moves.ofRegions jump).results ⟨⟨0, 0⟩, 3, 3, 4, 4⟩ start).length = 16 := by
  decide +kernel

example : Help walk Unit World :=
  .dropBudget (.ofKeys walk) (fun _ w => { w with budget := .full 2 }) fun b w action => by
    grind [walk, goTo]

example (w : World) (d : Dir) :
    Effect.costsUnlessWon 1 (·.budget) () w d.action (walk () w d.action) = true := by
  simp only [walk, goTo, onArrow_eq, Dir.ofAction_action, Budget.pay_eq]
  repeat' split
  all_goals simp [Res.holds, Res.isWon]

-- Lean's tactics work with the instances that `open Kit` brings.
example (a b : Nat) (h : (if a == b then 1 else 0) = 1) : a = b := by simpa using h
example (a b : Nat) (h : (if a != b then 1 else 0) = 0) : a = b := by grind

end Tests.Kit.Solving
