import GenLean.Reference.Claims

/-! Showing that a position cannot be won. -/

namespace GenLean
variable {m : Model} {b : m.Board} {w : m.World}

/-- If legal steps keep a property, and no step wins from a world that has it, then no world that
has it can be won. -/
theorem unsolvable_of_invariant (invariant : m.World → Prop)
    (kept : ∀ w action next, invariant w → action.legal = true →
      m.step b w action = .ok next → invariant next)
    (neverWins : ∀ w action last, invariant w → action.legal = true →
      m.step b w action ≠ .won last)
    (start : invariant w) : Unsolvable m b w := by
  intro actions
  induction actions generalizing w with
  | nil => exact fun _ => id
  | cons action rest ih =>
    intro legal wins
    have first := legal action (.head _)
    unfold Wins at wins
    split at wins
    next next moved => exact ih (kept w action next start first moved) (legal · <| .tail _ ·) wins
    next last won => exact neverWins w action last start first won
    all_goals exact wins

/-- No position is both winnable and unsolvable. -/
theorem not_winnable_and_unsolvable : ¬ (Winnable m b w ∧ Unsolvable m b w) :=
  fun ⟨⟨actions, legal, wins⟩, unsolvable⟩ => unsolvable actions legal wins

end GenLean
