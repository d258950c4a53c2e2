import GenLean.Solve.Help

/-!
A help that searches a view of the world: the part that matters, without budgets, undo stacks or
what is only drawn. Its moves are the few actions that can change the view.
-/

namespace GenLean.Solve
variable {B W S : Type} {step : B → W → Action → Res W}

/-- The moves from a world's view keep up with a result. Where play goes on, the new view is among
the `old` ones, or one move on. -/
@[simp, grind] def KeepsUp (view : W → S) (old : List S) (moves : List (Res S)) : Res W → Prop
  | .ok next => view next ∈ old ∨ .ok (view next) ∈ moves
  | .won _ => ∃ last, .won last ∈ moves
  | .lost _ | .unknown => True

/-- The result of a move to a state that may be a win. -/
@[inline] def arriveAt (isWon : S → Bool) (s : S) : Res S := (isWon s).casesOn (.ok s) (.won s)

@[simp, grind =] theorem arriveAt_eq (isWon : S → Bool) (s : S) :
    arriveAt isWon s = if isWon s then .won s else .ok s := by
  rw [arriveAt]
  cases isWon s <;> rfl

variable [DecidableEq B] [DecidableEq S] [Repr B] [Repr S]

/-- Searches views, in a game with undo. `past` lists the views that undo can bring back, and must
be empty at the start. The proofs may assume that a world `fits`, as the start must. -/
def Help.ofViewWithUndo (view : B → W → S) (past : B → W → List S)
    (moves : B → S → List (Res S)) (fits : B → W → Bool)
    (keepsUp : ∀ b w action, fits b w = true → action.legal = true →
      KeepsUp (view b) (view b w :: past b w) (moves b (view b w)) (step b w action))
    (keeps : ∀ b w action next, fits b w = true → action.legal = true →
      step b w action = .ok next → fits b next = true ∧ past b next ⊆ view b w :: past b w) :
    Help step B S where
  prepare b _ := b
  checks b w facts := [decide (facts = b) && fits b w && (past b w).isEmpty]
  abstract := view
  moves
  simulates b w facts passed := by
    obtain ⟨⟨rfl, fit⟩, fresh⟩ : (b = facts ∧ fits b w = true) ∧ past b w = [] := by
      simpa [Passed, eq_comm (a := b)] using passed
    refine simulates_with_undo (fun w states => states = view b w :: past b w ∧ fits b w = true)
      ⟨by rw [fresh], fit⟩ ?_ ?_
    · rintro w _ action next ⟨rfl, fit⟩ legal moved
      have ⟨kept, remembered⟩ := keeps b w action next fit legal moved
      have near := moved ▸ keepsUp b w action fit legal
      exact ⟨_, ⟨rfl, kept⟩, List.forall_mem_cons.2
        ⟨near.imp_right (⟨_, .head _, ·⟩), fun _ old => .inl (remembered old)⟩⟩
    · rintro w _ action last ⟨rfl, fit⟩ legal moved
      exact ⟨_, .head _, (moved ▸ keepsUp b w action fit legal : KeepsUp _ _ _ (.won last))⟩

/-- Searches views. The proofs may assume that a world `fits`, as the start must. -/
def Help.ofView (view : B → W → S) (moves : B → S → List (Res S)) (fits : B → W → Bool)
    (keepsUp : ∀ b w action, fits b w = true → action.legal = true →
      KeepsUp (view b) [view b w] (moves b (view b w)) (step b w action))
    (keeps : ∀ b w action next, fits b w = true → action.legal = true →
      step b w action = .ok next → fits b next = true := by intros; rfl) :
    Help step B S :=
  .ofViewWithUndo view (fun _ _ => []) moves fits keepsUp fun b w action next fit legal moved =>
    ⟨keeps b w action next fit legal moved, List.nil_subset _⟩

end GenLean.Solve
