import GenLean.Reference.Claims

/-! Showing that a position can be won, by playing a list of actions in the kernel. -/

namespace GenLean

/-- Whether the actions are legal, and win on the last of them and not before. -/
def Model.winsWith (m : Model) (b : m.Board) (w : m.World) : List Action → Bool
  | [] => false
  | action :: rest =>
    match m.step b w action with
    | .ok next => action.legal && m.winsWith b next rest
    | .won _ => action.legal && rest.isEmpty
    | .lost _ | .unknown => false

/-- Actions that win make a position winnable:
`winnable_of_actions [.up] (by decide +kernel)`. -/
theorem winnable_of_actions {m : Model} {b : m.Board} {w : m.World} (actions : List Action)
    (h : m.winsWith b w actions = true) : Winnable m b w := by
  refine ⟨actions, ?_⟩
  induction actions generalizing w with
  | nil => cases h
  | cons action rest ih =>
    unfold Model.winsWith at h
    unfold Wins
    generalize m.step b w action = result at h
    cases result with
    | ok next =>
      have ⟨legal, later⟩ := Bool.and_eq_true_iff.1 h
      exact ⟨List.forall_mem_cons.2 ⟨legal, (ih later).1⟩, (ih later).2⟩
    | won last =>
      have ⟨legal, done⟩ := Bool.and_eq_true_iff.1 h
      cases List.isEmpty_iff.1 done
      exact ⟨List.forall_mem_cons.2 ⟨legal, nofun⟩, rfl⟩
    | _ => cases h

/-- A position is winnable if a legal action wins, or leads to a winnable position. It suits
positions with unknowns in them, which the kernel cannot play. -/
theorem winnable_of_step {m : Model} {b : m.Board} {w next : m.World} (action : Action)
    (legal : action.legal = true)
    (leads : m.step b w action = .won next ∨ m.step b w action = .ok next)
    (later : m.step b w action = .ok next → Winnable m b next) : Winnable m b w := by
  obtain won | moved := leads
  · exact ⟨[action], List.forall_mem_cons.2 ⟨legal, nofun⟩, by rw [Wins, won]⟩
  · have ⟨rest, allLegal, wins⟩ := later moved
    exact ⟨action :: rest, List.forall_mem_cons.2 ⟨legal, allLegal⟩, by rwa [Wins, moved]⟩

end GenLean
