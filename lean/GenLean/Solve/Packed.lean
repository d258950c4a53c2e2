import GenLean.Solve.Help

/-!
Stores the states of a help as numbers, which make a certificate far smaller and faster to read.

The packing needs no proof. The kernel unpacks each new state again, and a move whose state does not
come back counts as a win, so a wrong packing can only weaken the lower bound.
-/

namespace GenLean.Solve
variable {B W F K S : Type} {step : B → W → Action → Res W} [BEq S]

/-- The moves of a game, between packed states. -/
def packedMoves (moves : S → List (Res S)) (pack : S → Nat) (unpack : Nat → S) (code : Nat) :
    List (Res Nat) :=
  Fast.map (moves (unpack code)) fun result => result.casesOn
    (fun next => Fast.force (pack next) fun code =>
      (unpack code == next).casesOn (.won code) (.ok code))
    (fun _ => .won 0) (fun _ => .unknown) .unknown

variable [LawfulBEq S]

theorem WinsIn.packed {moves : S → List (Res S)} (pack : S → Nat) {unpack : Nat → S} {n code : Nat}
    {s : S} (wins : WinsIn moves n s) (stands : unpack code = s) :
    WinsIn (packedMoves moves pack unpack) n code := by
  induction wins generalizing code with
  | now move =>
    refine .now (last := 0) ?_
    rw [packedMoves, Fast.map_eq, stands]
    exact List.mem_map.2 ⟨_, move, rfl⟩
  | @later _ _ next move _ ih =>
    have listed : (unpack (pack next) == next).casesOn (.won (pack next)) (.ok (pack next)) ∈
        packedMoves moves pack unpack code := by
      rw [packedMoves, Fast.map_eq, stands]
      exact List.mem_map.2 ⟨_, move, rfl⟩
    cases back : unpack (pack next) == next <;> rw [back] at listed
    · exact .now listed
    · exact .later listed (ih (eq_of_beq back))

/-- The same game on numbers, without its bound. `key` works out what `pack` and `unpack` need to
know of a level. Only the interpreter runs it. -/
def Help.packed [Repr K] (help : Help step F S) (key : B → W → K) (pack : K → S → Nat)
    (unpack : K → Nat → S) : Help step (F × K) Nat :=
  have := help.factsRepr
  { prepare b w := (help.prepare b w, key b w)
    checks b w facts :=
      let start := help.abstract facts.1 w
      (unpack facts.2 (pack facts.2 start) == start) :: help.checks b w facts.1
    abstract facts w := pack facts.2 (help.abstract facts.1 w)
    moves facts := packedMoves (help.moves facts.1) (pack facts.2) (unpack facts.2)
    simulates b w facts passed actions legal won :=
      have ⟨start, others⟩ := List.forall_mem_cons.1 passed
      (help.simulates b w facts.1 others actions legal won).packed _ (eq_of_beq start) }

end GenLean.Solve
