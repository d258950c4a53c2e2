import GenLean.Solve.Help

/-! A help that is an argument and no search: it shows that every win has so many actions. -/

namespace GenLean.Solve
variable {B W F : Type}

/-- No list of legal actions wins from `w` in fewer than `least`. -/
def NeedsAtLeast (step : W → Action → Res W) (w : W) (least : Nat) : Prop :=
  ∀ actions, Legal actions → Wins step w actions → least ≤ actions.length

/-- `after n` holds of every world that `n` actions lead to, and a winning step comes late enough.
Often `after n w` is `least ≤ n + estimate w`, said also of what undo can bring back. -/
theorem needsAtLeast_by_steps {step : W → Action → Res W} {w : W} {least : Nat}
    (after : Nat → W → Prop) (start : after 0 w)
    (goesOn : ∀ n w action next, after n w → action.legal = true → step w action = .ok next →
      after (n + 1) next)
    (wins : ∀ n w action last, after n w → action.legal = true → step w action = .won last →
      least ≤ n + 1) :
    NeedsAtLeast step w least := by
  suffices ∀ actions n w, after n w → Legal actions → Wins step w actions →
      least ≤ n + actions.length from fun actions legal won =>
    Nat.zero_add actions.length ▸ this actions 0 w start legal won
  intro actions
  induction actions with
  | nil => exact fun _ _ _ _ => False.elim
  | cons action rest ih =>
    intro n w holds legal won
    have ⟨first, others⟩ := List.forall_mem_cons.1 legal
    unfold Wins at won
    rw [List.length_cons]
    split at won
    next next moved =>
      have := ih _ next (goesOn n w action next holds first moved) others won
      omega
    next last moved =>
      have := wins n w action last holds first moved
      omega
    all_goals exact won.elim

/-- A game that can be won in `left` moves and no fewer. -/
def countdown (left : Nat) : List (Res Nat) := [if left ≤ 1 then .won 0 else .ok (left - 1)]

theorem winsIn_countdown {n left : Nat} : WinsIn countdown n left ↔ left ≤ n ∧ 0 < n := by
  induction n generalizing left with
  | zero => exact ⟨nofun, nofun⟩
  | succ n ih =>
    by_cases last : left ≤ 1
    · exact ⟨by omega, fun _ => .now (last := 0) (by simp [countdown, last])⟩
    · have only : countdown left = [.ok (left - 1)] := by simp [countdown, last]
      refine ⟨fun wins => ?_, fun _ =>
        .later (next := left - 1) (by simp [only]) (ih.2 (by omega))⟩
      cases wins with
      | now move => simp [only] at move
      | later move wins =>
        cases List.mem_singleton.1 (only ▸ move)
        have := ih.1 wins
        omega

/-- Proves that no win is shorter than `least` of a level's facts. `prepare` and `checks` are those
of a `Help`. A level is settled where a win of that length is known. -/
def Help.ofBound {step : B → W → Action → Res W} [Repr F] (prepare : B → W → F)
    (checks : B → W → F → List Bool) (least : F → Nat)
    (needs : ∀ b w facts, Passed (checks b w facts) → NeedsAtLeast (step b) w (least facts)) :
    Help step F Nat where
  prepare; checks
  abstract facts _ := least facts
  moves _ := countdown
  simulates b w facts passed actions legal won := winsIn_countdown.2
    ⟨needs b w facts passed actions legal won, by cases actions with
      | nil => exact won.elim
      | cons => exact Nat.succ_pos _⟩
  bound _ left := left
  bounds _ _ _ _ _ _ wins := (winsIn_countdown.1 wins).1

end GenLean.Solve
