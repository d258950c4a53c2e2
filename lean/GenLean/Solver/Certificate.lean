import GenLean.Solve.Help
import GenLean.Solver.Piece

/-!
Proves that a level has no win within some number of actions, or none at all.

A certificate lists states in layers: the start, the states one move on, and so on. No move from
them wins. Each leads to a state of the next layer or an earlier one, or to a state that the lower
bound puts too far from a win.
-/

namespace GenLean.Solver
open Solve
variable {B W F S : Type} {step : B → W → Action → Res W} {chart : Chart S}

/-- How far the numbers of the states run without a gap, from the last argument on, in the pieces
that have at least this many moves to spare. -/
noncomputable def reach (pieces : List (Piece chart)) (spare : Nat) : Nat → Nat :=
  List.rec id
    (fun piece _ rest held =>
      cond (Nat.ble piece.first held && Nat.ble spare piece.spare)
        (rest (Nat.add piece.first piece.count)) held)
    pieces

theorem held_of_lt_reach {pieces : List (Piece chart)} {spare held j : Nat}
    (h : j < reach pieces spare held) :
    j < held ∨ ∃ piece ∈ pieces, spare ≤ piece.spare ∧ ∃ i < piece.count, j = piece.first + i := by
  induction pieces generalizing held with
  | nil => exact .inl h
  | cons piece rest ih =>
    change j < cond _ (reach rest spare (piece.first + piece.count)) held at h
    cases fits : Nat.ble piece.first held && Nat.ble spare piece.spare <;> rw [fits] at h
    · exact .inl h
    · simp only [Bool.and_eq_true, Nat.ble_eq] at fits
      obtain inside | ⟨other, listed, holds⟩ := ih h
      · exact (Nat.lt_or_ge j held).imp_right fun _ =>
          ⟨piece, .head _, fits.2, j - piece.first, by omega, by omega⟩
      · exact .inr ⟨other, .tail _ listed, holds⟩

/-- Each piece leads only to states of pieces that have at most one move less to spare. -/
noncomputable def layered (pieces : List (Piece chart)) : Bool :=
  Fast.all pieces fun piece =>
    Fast.force (Nat.pred piece.spare) fun spare => Nat.ble piece.limit (reach pieces spare 0)

/-- In layered pieces, a state with `spare` moves to spare after the next is not won in so many.
Where nothing is excused, it is not won at all. -/
theorem no_win_of_layered {pieces : List (Piece chart)} (closed : layered pieces = true)
    (excuses : ∀ spare s n, chart.excused spare s = true → n ≤ spare → ¬ WinsIn chart.moves n s)
    {n spare j : Nat} (held : j < reach pieces spare 0)
    (within : n ≤ spare + 1 ∨ ∀ spare s, chart.excused spare s = false) :
    ¬ WinsIn chart.moves n (chart.table.state j) := by
  simp only [layered, Fast.all_eq, List.all_eq_true, Fast.force_eq, Nat.ble_eq] at closed
  induction n generalizing spare j with
  | zero => nofun
  | succ n ih =>
    obtain ⟨piece, listed, roomy, i, inside, rfl⟩ := (held_of_lt_reach held).resolve_left nofun
    intro wins
    cases wins with
    | now move => exact piece.allows i inside _ move
    | later move wins =>
      obtain excused | ⟨k, below, rfl⟩ := piece.allows i inside _ move
      · obtain short | never := within
        · exact excuses _ _ n excused (by omega) wins
        · exact Bool.false_ne_true ((never _ _).symm.trans excused)
      · exact ih (Nat.lt_of_lt_of_le below (closed piece listed))
          (within.imp_left fun _ => by rw [Nat.pred_eq_sub_one]; omega) wins

/-- The checks of a list pass, up to a place in it. -/
def PassedBelow (checks : List Bool) (count : Nat) : Prop := ∀ i < count, checks.getD i true = true

theorem PassedBelow.zero {checks : List Bool} : PassedBelow checks 0 := nofun

theorem PassedBelow.succ {checks : List Bool} {count : Nat} (earlier : PassedBelow checks count)
    (h : checks.getD count true = true) : PassedBelow checks (Nat.succ count) :=
  fun i below => (Nat.lt_succ_iff_lt_or_eq.1 below).elim (earlier i) (· ▸ h)

theorem PassedBelow.all {checks : List Bool} {count : Nat} (passed : PassedBelow checks count)
    (h : Nat.ble checks.length count = true) : Passed checks := by
  intro check listed
  obtain ⟨i, below, rfl⟩ := List.getElem_of_mem listed
  simpa [below] using passed i (Nat.lt_of_lt_of_le below (Nat.le_of_ble_eq_true h))

/-- Whether the actions are legal, and win on the last of them and not before. -/
def winsWith (step : W → Action → Res W) (w : W) : List Action → Bool
  | [] => false
  | action :: rest => action.legal &&
    match step w action with
    | .ok next => winsWith step next rest
    | .won _ => rest.isEmpty
    | .lost _ | .unknown => false

theorem wins_of_winsWith {step : W → Action → Res W} {w : W} {actions : List Action}
    (h : winsWith step w actions = true) : Legal actions ∧ Wins step w actions := by
  induction actions generalizing w with
  | nil => cases h
  | cons action rest ih =>
    have ⟨legal, later⟩ := Bool.and_eq_true_iff.1 h
    unfold Wins
    generalize step w action = result at later
    cases result with
    | ok next => exact ⟨List.forall_mem_cons.2 ⟨legal, (ih later).1⟩, (ih later).2⟩
    | won last =>
      cases List.isEmpty_iff.1 later
      exact ⟨List.forall_mem_cons.2 ⟨legal, nofun⟩, rfl⟩
    | _ => cases later

theorem opens_of_isSome {start : Option (B × W)} (h : start.isSome = true) :
    start = some ((start.get h).1, (start.get h).2) := (Option.some_get h).symm

/-- The author's help, which must be about the model's own `step`. -/
abbrev aided (step : B → W → Action → Res W) (help : Help step F S) := help

variable (help : Help step F S) {b : B} {w : W} {facts : F} {table : Table S}

/-- The chart of a proof that no win is shorter: it excuses states that are too far from a win. -/
noncomputable def bounded (facts : F) (table : Table S) : Chart S where
  moves := help.moves facts
  excused spare :=
    Nat.rec (fun _ => true) (fun _ _ s => Nat.ble (Nat.succ spare) (help.bound facts s)) spare
  table

/-- The chart of a proof that there is no win: it excuses nothing. -/
noncomputable def whole (facts : F) (table : Table S) : Chart S where
  moves := help.moves facts
  excused _ _ := false
  table

theorem excuses (passed : Passed (help.checks b w facts)) (spare : Nat) (s : S) (n : Nat)
    (excused : (bounded help facts table).excused spare s = true) (short : n ≤ spare) :
    ¬ WinsIn (help.moves facts) n s := fun wins => by
  cases spare with
  | zero => cases Nat.le_zero.1 short; cases wins
  | succ spare =>
    have far := Nat.le_of_ble_eq_true excused
    have := help.bounds b w facts passed n s wins
    omega

/-- The start is excused, or it is state 0 and its piece rules out a win of `least - 1` actions. -/
noncomputable def rulesOut (w : W) (pieces : List (Piece (bounded help facts table))) (least : Nat) :
    Bool :=
  (bounded help facts table).excused (least - 1) (help.abstract facts w) ||
    table.isAt (help.abstract facts w) 0 && Nat.ble 1 (reach pieces (least - 2) 0)

/-- No win has fewer actions than `least`. -/
theorem at_least (passed : Passed (help.checks b w facts))
    (pieces : List (Piece (bounded help facts table))) (least : Nat) (closed : layered pieces = true)
    (starts : rulesOut help w pieces least = true) :
    ∀ actions, Legal actions → Wins (step b) w actions → least ≤ actions.length := by
  intro actions legal won
  have matched := help.simulates b w facts passed actions legal won
  refine Nat.le_of_not_lt fun shorter => ?_
  simp only [rulesOut, Bool.or_eq_true, Bool.and_eq_true, Nat.ble_eq] at starts
  obtain excused | ⟨first, held⟩ := starts
  · exact excuses help passed _ _ _ excused (by omega) matched
  · rw [table.isAt_eq _ _ first] at matched
    exact no_win_of_layered closed (excuses help passed) held (.inl (by omega)) matched

/-- `Shortest`, unfolded. -/
theorem shortest (passed : Passed (help.checks b w facts))
    (pieces : List (Piece (bounded help facts table))) (actions : List Action)
    (wins : winsWith (step b) w actions = true) (closed : layered pieces = true)
    (starts : rulesOut help w pieces actions.length = true) :
    Legal actions ∧ Wins (step b) w actions ∧
      ∀ other, Legal other → Wins (step b) w other → actions.length ≤ other.length :=
  ⟨(wins_of_winsWith wins).1, (wins_of_winsWith wins).2, at_least help passed pieces _ closed starts⟩

/-- `Unsolvable`, unfolded. -/
theorem unsolvable (passed : Passed (help.checks b w facts))
    (pieces : List (Piece (whole help facts table))) (closed : layered pieces = true)
    (starts : (table.isAt (help.abstract facts w) 0 && Nat.ble 1 (reach pieces 0 0)) = true) :
    ∀ actions, Legal actions → ¬ Wins (step b) w actions := fun actions legal won => by
  have matched := help.simulates b w facts passed actions legal won
  have ⟨first, held⟩ := Bool.and_eq_true_iff.1 starts
  rw [table.isAt_eq _ _ first] at matched
  exact no_win_of_layered closed nofun (Nat.le_of_ble_eq_true held) (.inr fun _ _ => rfl) matched

end GenLean.Solver
