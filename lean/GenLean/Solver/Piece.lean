import GenLean.Solve.Game
import GenLean.Solver.Table

/-!
Checks the moves from a run of a certificate's states. The kernel keeps all that it computes until a
theorem ends, so a certificate is checked in many such pieces.
-/

namespace GenLean.Solver
open Solve
variable {S : Type}

/-- A game and a table of some of its states. -/
structure Chart (S : Type) where
  moves : S → List (Res S)
  /-- Whether a state need not be listed, when it is reached with this many moves to spare. -/
  excused : Nat → S → Bool
  table : Table S

/-- A result is no win. If play goes on, its state is excused or has a number below `limit`. -/
def Chart.Allows (chart : Chart S) (spare limit : Nat) : Res S → Prop
  | .ok s => chart.excused spare s = true ∨ ∃ j < limit, s = chart.table.state j
  | .won _ => False
  | .lost _ | .unknown => True

/-- The chart allows every move from the `count` states that begin with number `first`. -/
structure Piece (chart : Chart S) where
  (spare limit first count : Nat)
  allows : ∀ i < count, ∀ result ∈ chart.moves (chart.table.state (first + i)),
    chart.Allows spare limit result

/-- Checks the results of one state's moves. The hints have a digit for each that goes on: the
number of the state that it leads to, or `limit` if that state is excused. -/
noncomputable def checkMoves (excused : S → Bool) (isAt : S → Nat → Bool) (limit base : Nat)
    (results : List (Res S)) : Nat → Bool :=
  List.rec (fun _ => true)
    (fun result _ rest hints => Res.rec
      (fun s => Bool.rec false (rest (Nat.div hints base))
        (Bool.rec (isAt s (Nat.mod hints base)) (excused s) (Nat.ble limit (Nat.mod hints base))))
      (fun _ => false) (fun _ => rest hints) (rest hints) result)
    results

/-- Checks a piece. Each state has `width` bits of the hints. -/
noncomputable def Chart.check (chart : Chart S) (spare limit first count base width hints : Nat) :
    Bool :=
  Nat.rec true
    (fun i rest => Bool.rec false rest <| chart.table.test (Nat.add first i) fun s =>
      Nat.rec false
        (fun own _ => checkMoves (chart.excused spare) chart.table.isAt limit base (chart.moves s) own)
        (Nat.succ (Nat.mod (Nat.shiftRight hints (Nat.mul width i)) (Nat.shiftLeft (nat_lit 1) width))))
    count

theorem both_of_rec {a b : Bool} (h : (Bool.rec false b a : Bool) = true) : a = true ∧ b = true := by
  cases a
  · cases h
  · exact ⟨rfl, h⟩

theorem Chart.allows_of_checkMoves (chart : Chart S) {spare limit base hints : Nat}
    {results : List (Res S)}
    (h : checkMoves (chart.excused spare) chart.table.isAt limit base results hints = true) :
    ∀ result ∈ results, chart.Allows spare limit result := by
  induction results generalizing hints with
  | nil => nofun
  | cons result rest ih =>
    rw [List.forall_mem_cons]
    cases result with
    | ok s =>
      have ⟨here, later⟩ := both_of_rec h
      refine ⟨?_, ih later⟩
      cases beyond : Nat.ble limit (Nat.mod hints base) <;> rw [beyond] at here
      · have below := Nat.lt_of_not_le (Nat.not_le_of_not_ble_eq_true (Bool.eq_false_iff.1 beyond))
        exact .inr ⟨_, below, chart.table.isAt_eq _ _ here⟩
      · exact .inl here
    | won _ => cases h
    | _ => exact ⟨trivial, ih h⟩

/-- A piece that has passed its check. -/
noncomputable def Piece.checked (chart : Chart S) (spare limit first count base width hints : Nat)
    (h : chart.check spare limit first count base width hints = true) : Piece chart where
  spare; limit; first; count
  allows := by
    induction count with
    | zero => nofun
    | succ count ih =>
      have ⟨here, earlier⟩ := both_of_rec h
      intro i below
      obtain lower | rfl := Nat.lt_succ_iff_lt_or_eq.1 below
      · exact ih earlier i lower
      · exact chart.allows_of_checkMoves ((chart.table.test_eq _ _).symm.trans here)

end GenLean.Solver
