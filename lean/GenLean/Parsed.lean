import GenLean
import GenLean.Reference.Parsed

/-! What a model with its own screen parser imports. -/

namespace GenLean.Parsed

/-- If legal steps keep a property, and no step wins from a world that has it, then no world that
has it can be won. -/
theorem unsolvable_of_invariant {m : Model} {b : m.Board} {w : m.World} (invariant : m.World → Prop)
    (kept : ∀ w action next, invariant w → action.legal = true →
      m.step b w action = .ok next → invariant next)
    (neverWins : ∀ w action last, invariant w → action.legal = true →
      m.step b w action ≠ .won last)
    (start : invariant w) : Unsolvable m b w :=
  GenLean.unsolvable_of_invariant (m := m.blind fun _ => m.view w) invariant kept neverWins start

end GenLean.Parsed
