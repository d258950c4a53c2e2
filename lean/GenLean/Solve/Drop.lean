import GenLean.Solve.Moves

/-!
Helps that leave a budget, a clock or an undo stack out of the search.

The author's `bare` resets what is left out. The smaller game takes the model's own steps from bare
worlds and makes each result bare again, so a move that only spends the budget finds no new state.
-/

namespace GenLean.Solve
variable {B W : Type} {step : B → W → Action → Res W}

/-- Where the first result wins, so does the second. Where it goes on, the second goes on to a world
that is the same once both are bare. -/
@[simp, grind] def Matched (bare : W → W) : Res W → Res W → Prop
  | .ok next, .ok other => bare other = bare next
  | .won _, .won _ => True
  | .ok _, _ | .won _, _ => False
  | .lost _, _ | .unknown, _ => True

private def bareMoves (moves : Moves step) (bare : B → W → W) (b : B) (w : W) : List (Res W) :=
  Fast.map (moves.results b w) fun result =>
    result.casesOn (fun next => .ok (bare b next)) .won .lost .unknown

private theorem ok_mem_bareMoves {moves : Moves step} {bare : B → W → W} {b w next result}
    (listed : result ∈ moves.results b w) (matched : Matched (bare b) (.ok next) result) :
    .ok (bare b next) ∈ bareMoves moves bare b w := by
  rw [bareMoves, Fast.map_eq]
  cases result with
  | ok other => exact List.mem_map.2 ⟨_, listed, congrArg Res.ok matched⟩
  | _ => exact matched.elim

private theorem won_mem_bareMoves {moves : Moves step} {bare : B → W → W} {b w last result}
    (listed : result ∈ moves.results b w) (matched : Matched (bare b) (.won last) result) :
    ∃ other, .won other ∈ bareMoves moves bare b w := by
  rw [bareMoves, Fast.map_eq]
  cases result with
  | won other => exact ⟨other, List.mem_map.2 ⟨_, listed, rfl⟩⟩
  | _ => exact matched.elim

variable [DecidableEq B] [DecidableEq W] [Repr B] [Repr W]

/-- Leaves out an undo stack, and any budget. `past` lists the worlds that undo can bring back, each
made bare, and must be empty at the start. `bare` empties the stack, so undo finds no new state. -/
def Help.dropUndo (moves : Moves step) (bare : B → W → W) (past : B → W → List W)
    (matched : ∀ b w action, Matched (bare b) (step b w action) (step b (bare b w) action) ∨
      ∃ next, step b w action = .ok next ∧ bare b next ∈ past b w)
    (remembers : ∀ b w action next, step b w action = .ok next →
      past b next ⊆ bare b w :: past b w) :
    Help step B W where
  prepare b _ := b
  checks b w facts := [decide (facts = b) && (past b w).isEmpty]
  abstract := bare
  moves := bareMoves moves bare
  simulates b w facts passed := by
    obtain ⟨rfl, fresh⟩ : b = facts ∧ past b w = [] := by
      simpa [Passed, eq_comm (a := b)] using passed
    refine simulates_with_undo (fun w states => states = bare b w :: past b w) (by rw [fresh]) ?_ ?_
    · rintro w _ action next rfl legal moved
      refine ⟨_, rfl, List.forall_mem_cons.2
        ⟨?_, fun _ old => .inl (remembers b w action next moved old)⟩⟩
      obtain alike | ⟨_, undone, old⟩ := moved ▸ matched b w action
      · exact .inr ⟨_, .head _, ok_mem_bareMoves (moves.complete b _ action legal) alike⟩
      · cases undone
        exact .inl (.tail _ old)
    · rintro w _ action last rfl legal moved
      obtain alike | ⟨_, undone, _⟩ := moved ▸ matched b w action
      · exact ⟨_, .head _, won_mem_bareMoves (moves.complete b _ action legal) alike⟩
      · cases undone

/-- Leaves out a budget or a clock. `bare` sets it so that no single step can run it out. -/
def Help.dropBudget (moves : Moves step) (bare : B → W → W)
    (matched : ∀ b w action, Matched (bare b) (step b w action) (step b (bare b w) action)) :
    Help step B W :=
  .dropUndo moves bare (fun _ _ => []) (fun b w action => .inl (matched b w action))
    fun _ _ _ _ _ => List.nil_subset _

end GenLean.Solve
