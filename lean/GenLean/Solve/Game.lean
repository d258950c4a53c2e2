import GenLean.Fast
import GenLean.Reference.Basics

/-!
The games that the solver searches, and what makes one a safe stand-in for a model.

A game is a function from a state to the results of its moves. Moves have no names: the solver
finds the actions that play them.
-/

namespace GenLean.Solve
variable {W S : Type} {step : W → Action → Res W} {moves : S → List (Res S)}

/-- The game can be won from a state in at most this many moves. -/
inductive WinsIn (moves : S → List (Res S)) : Nat → S → Prop
  | now {n s last} : .won last ∈ moves s → WinsIn moves (n + 1) s
  | later {n s next} : .ok next ∈ moves s → WinsIn moves n next → WinsIn moves (n + 1) s

theorem WinsIn.succ {n s} (wins : WinsIn moves n s) : WinsIn moves (n + 1) s := by
  induction wins with
  | now won => exact .now won
  | later moved _ ih => exact .later moved ih

theorem WinsIn.mono {n m s} (wins : WinsIn moves n s) (more : n ≤ m) : WinsIn moves m s :=
  Nat.le.rec wins (fun _ => .succ) more

/-- Every win of the model from `w` is matched by a win of the game from `s` that is no longer. -/
def Simulates (step : W → Action → Res W) (w : W) (moves : S → List (Res S)) (s : S) : Prop :=
  ∀ actions, Legal actions → Wins step w actions → WinsIn moves actions.length s

/-- No state can be won in fewer moves than `bound` says. -/
def Bounds (moves : S → List (Res S)) (bound : S → Nat) : Prop :=
  ∀ n s, WinsIn moves n s → bound s ≤ n

/-- A simulation for a model with undo. A world `recalls` its own state and those that undo can
bring back. After a step, each is at most one move from a state that was recalled before. -/
theorem simulates_with_undo (recalls : W → List S → Prop) {w : W} {s : S} (start : recalls w [s])
    (goesOn : ∀ w states action next, recalls w states → action.legal = true →
      step w action = .ok next → ∃ later, recalls next later ∧
        ∀ t ∈ later, t ∈ states ∨ ∃ s ∈ states, .ok t ∈ moves s)
    (wins : ∀ w states action last, recalls w states → action.legal = true →
      step w action = .won last → ∃ s ∈ states, ∃ t, .won t ∈ moves s) :
    Simulates step w moves s := by
  suffices ∀ actions w states, recalls w states → Legal actions → Wins step w actions →
      ∃ s ∈ states, WinsIn moves actions.length s from fun actions legal won =>
    have ⟨_, recalled, matched⟩ := this actions w _ start legal won
    List.mem_singleton.1 recalled ▸ matched
  intro actions
  induction actions with
  | nil => exact fun _ _ _ _ => False.elim
  | cons action rest ih =>
    intro w states holds legal won
    have ⟨first, others⟩ := List.forall_mem_cons.1 legal
    unfold Wins at won
    split at won
    next next moved =>
      have ⟨later, kept, near⟩ := goesOn w states action next holds first moved
      have ⟨t, recalled, matched⟩ := ih next later kept others won
      obtain same | ⟨s, before, move⟩ := near t recalled
      · exact ⟨t, same, matched.succ⟩
      · exact ⟨s, before, .later move matched⟩
    next last moved =>
      have ⟨s, recalled, _, move⟩ := wins w states action last holds first moved
      exact ⟨s, recalled, .now move⟩
    all_goals exact won.elim

/-- A one-way simulation. A state `stands` for a world, perhaps only under some invariant. Each step
that goes on is matched by one move or by none, and each step that wins by a move that wins. -/
theorem simulates_by_steps (stands : W → S → Prop) {w : W} {s : S} (start : stands w s)
    (goesOn : ∀ w s action next, stands w s → action.legal = true → step w action = .ok next →
      stands next s ∨ ∃ t, .ok t ∈ moves s ∧ stands next t)
    (wins : ∀ w s action last, stands w s → action.legal = true → step w action = .won last →
      ∃ t, .won t ∈ moves s) :
    Simulates step w moves s := by
  refine simulates_with_undo (fun w states => ∃ s, states = [s] ∧ stands w s) ⟨s, rfl, start⟩ ?_ ?_
  · rintro w _ action next ⟨s, rfl, holds⟩ legal moved
    obtain same | ⟨t, move, kept⟩ := goesOn w s action next holds legal moved
    · exact ⟨[s], ⟨s, rfl, same⟩, fun _ => .inl⟩
    · exact ⟨[t], ⟨t, rfl, kept⟩, List.forall_mem_singleton.2 (.inr ⟨s, .head _, move⟩)⟩
  · rintro w _ action last ⟨s, rfl, holds⟩ legal moved
    exact ⟨s, .head _, wins w s action last holds legal moved⟩

/-- A game played from the win back to the start. Its states are conditions on a world. A move goes
to a condition that can hold one step `earlier`, and wins if the level `starts` so. -/
def backwards (earlier : S → List S) (starts : S → Bool) (s : S) : List (Res S) :=
  Fast.map (earlier s) fun t => cond (starts t) (.won t) (.ok t)

/-- A simulation by a game that is played backwards from the state `goal`. -/
theorem simulates_backwards {earlier : S → List S} {starts : S → Bool} {goal : S} {w : W}
    (invariant : W → Prop) (meets : W → S → Prop) (holds : invariant w)
    (start : ∀ s, meets w s → starts s = true)
    (goesOn : ∀ w action next, invariant w → action.legal = true → step w action = .ok next →
      invariant next ∧ ∀ s, meets next s → meets w s ∨ ∃ t ∈ earlier s, meets w t)
    (wins : ∀ w action last, invariant w → action.legal = true → step w action = .won last →
      ∃ t ∈ earlier goal, meets w t) :
    Simulates step w (backwards earlier starts) goal := by
  let near (n : Nat) (s : S) := starts s = true ∨ WinsIn (backwards earlier starts) n s
  have back {n s t} (listed : t ∈ earlier s) (close : near n t) :
      WinsIn (backwards earlier starts) (n + 1) s := by
    have move : cond (starts t) (.won t) (.ok t) ∈ backwards earlier starts s := by
      rw [backwards, Fast.map_eq]
      exact List.mem_map_of_mem listed
    cases first : starts t <;> rw [first] at move
    · exact .later move (close.resolve_left (Bool.eq_false_iff.1 first))
    · exact .now move
  suffices ∀ actions w, invariant w → Legal actions → Wins step w actions →
      ∃ s, meets w s ∧ ∀ n, near n s → WinsIn (backwards earlier starts) (actions.length + n) goal from
    fun actions legal won =>
      have ⟨s, met, matched⟩ := this actions w holds legal won
      matched 0 (.inl (start s met))
  intro actions
  induction actions with
  | nil => exact fun _ _ _ => False.elim
  | cons action rest ih =>
    intro w holds legal won
    have ⟨first, others⟩ := List.forall_mem_cons.1 legal
    rw [List.length_cons]
    unfold Wins at won
    split at won
    next next moved =>
      have ⟨kept, before⟩ := goesOn w action next holds first moved
      have ⟨s, met, matched⟩ := ih next kept others won
      obtain same | ⟨t, listed, met⟩ := before s met
      · exact ⟨s, same, fun n close => (matched n close).mono (by omega)⟩
      · exact ⟨t, met, fun n close => (matched _ (.inr (back listed close))).mono (by omega)⟩
    next last moved =>
      have ⟨t, listed, met⟩ := wins w action last holds first moved
      exact ⟨t, met, fun n close => (back listed close).mono (by omega)⟩
    all_goals exact won.elim

/-- A bound holds if no move lowers it by more than one, and it is at most 1 where a move wins. -/
theorem bounds_of_moves {bound : S → Nat}
    (goesOn : ∀ s next, .ok next ∈ moves s → bound s ≤ bound next + 1)
    (wins : ∀ s last, .won last ∈ moves s → bound s ≤ 1) : Bounds moves bound := by
  intro n s won
  induction won with
  | now move => exact Nat.le_trans (wins _ _ move) (Nat.le_add_left ..)
  | later move _ ih => exact Nat.le_trans (goesOn _ _ move) (Nat.succ_le_succ ih)

end GenLean.Solve
