import GenLean.Solve.Help

/-! Joins a strong help for some levels to a plain one for the others. -/

namespace GenLean.Solve
variable {B W F G S T : Type} {step : B → W → Action → Res W}

/-- The results of some moves, with each state put into a larger type. -/
def wrapped (wrap : S → T) (results : List (Res S)) : List (Res T) :=
  Fast.map results fun result =>
    result.casesOn (fun s => .ok (wrap s)) (fun s => .won (wrap s)) (fun _ => .unknown) .unknown

theorem winsIn_wrapped {moves : S → List (Res S)} {larger : T → List (Res T)} (wrap : S → T)
    (same : ∀ s, larger (wrap s) = wrapped wrap (moves s)) {n : Nat} {s : S} :
    WinsIn larger n (wrap s) ↔ WinsIn moves n s := by
  simp only [wrapped, Fast.map_eq] at same
  induction n generalizing s with
  | zero => exact ⟨nofun, nofun⟩
  | succ n ih =>
    constructor <;> rintro (move | ⟨move, wins⟩)
    · obtain ⟨_ | _ | _ | _, listed, ⟨⟩⟩ := List.mem_map.1 (same s ▸ move)
      exact .now listed
    · obtain ⟨_ | _ | _ | _, listed, ⟨⟩⟩ := List.mem_map.1 (same s ▸ move)
      exact .later listed (ih.1 wins)
    · exact .now (same s ▸ List.mem_map.2 ⟨_, move, rfl⟩)
    · exact .later (same s ▸ List.mem_map.2 ⟨_, move, rfl⟩) (ih.2 wins)

/-- Uses the first help on each level that passes its checks, and the second on the others. A game
that is played backwards then finds no win of its own. -/
def Help.orElse (first : Help step F S) (second : Help step G T) : Help step (F ⊕ G) (S ⊕ T) :=
  have := first.stateEq; have := first.stateRepr; have := first.factsRepr
  have := second.stateEq; have := second.stateRepr; have := second.factsRepr
  { prepare b w :=
      let facts := first.prepare b w
      if (first.checks b w facts).all id then .inl facts else .inr (second.prepare b w)
    checks b w := Sum.elim (first.checks b w) (second.checks b w)
    abstract facts w := facts.map (first.abstract · w) (second.abstract · w)
    moves
      | .inl facts, .inl s => wrapped .inl (first.moves facts s)
      | .inr facts, .inr s => wrapped .inr (second.moves facts s)
      | _, _ => []
    simulates
      | b, w, .inl facts, passed => fun actions legal won =>
        (winsIn_wrapped Sum.inl fun _ => by rfl).2
          (first.simulates b w facts passed actions legal won)
      | b, w, .inr facts, passed => fun actions legal won =>
        (winsIn_wrapped Sum.inr fun _ => by rfl).2
          (second.simulates b w facts passed actions legal won)
    bound
      | .inl facts, .inl s => first.bound facts s
      | .inr facts, .inr s => second.bound facts s
      | _, _ => 0
    bounds
      | b, w, .inl facts, passed, n, .inl s, wins =>
        first.bounds b w facts passed n s ((winsIn_wrapped Sum.inl fun _ => by rfl).1 wins)
      | b, w, .inr facts, passed, n, .inr s, wins =>
        second.bounds b w facts passed n s ((winsIn_wrapped Sum.inr fun _ => by rfl).1 wins)
      | _, _, .inl _, _, _, .inr _, _ | _, _, .inr _, _, _, .inl _, _ => Nat.zero_le _ }

end GenLean.Solve
