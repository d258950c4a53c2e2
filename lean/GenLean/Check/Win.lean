import GenLean.Check.Join

/-! A checked attempt that the record shows cleared is a win for the model. -/

namespace GenLean.Check
open Record
variable {B W S : Type} {g : Setup B W S} {b : B} {w : W} {steps : List (Step S)}

/-- The steps are legal, and the last of them clears the level. -/
noncomputable def clears (steps : List (Step S)) : Bool :=
  List.rec false
    (fun s rest later => s.action.legal && rest.casesOn (s.outcome matches .won) fun _ _ => later)
    steps

theorem wins_of_clears (cleared : clears steps = true)
    (covered : (follow g.step b w steps).length = steps.length)
    (agree : ∀ t ∈ follow g.step b w steps, t.agrees g.shows = true) :
    Legal (steps.map (·.action)) ∧ Wins (g.step b) w (steps.map (·.action)) := by
  induction steps generalizing w with
  | nil => cases cleared
  | cons s rest ih =>
    have ⟨legal, cleared⟩ := Bool.and_eq_true_iff.1 cleared
    rw [List.map_cons, Wins]
    rw [follow] at covered agree
    generalize g.step b w s.action = result at covered agree
    obtain ⟨action, outcome, screen⟩ := s
    cases rest with
    | nil =>
      refine ⟨List.forall_mem_cons.2 ⟨legal, nofun⟩, ?_⟩
      cases outcome <;> cases cleared
      cases result with
      | won _ => rfl
      | unknown => cases covered
      | _ => cases agree _ (.head _)
    | cons _ _ =>
      cases result with
      | ok next =>
        have ⟨legals, wins⟩ := ih cleared (Nat.succ.inj covered) (agree · <| .tail _ ·)
        exact ⟨List.forall_mem_cons.2 ⟨legal, legals⟩, wins⟩
      | _ => cases covered

/-- The model matches an attempt at every step, and wins on its last action. -/
structure Replays (g : Setup B W S) (a : Attempt S) (b : B) (w : W) : Prop where
  starts : g.level a.level a.first = some (b, w)
  shows : g.shows b w a.first = true
  agree : ∀ t ∈ follow g.step b w a.steps, t.agrees g.shows = true
  legal : Legal (a.steps.map (·.action))
  wins : Wins (g.step b) w (a.steps.map (·.action))

theorem Evidence.replays (e : Evidence g) (o : Opening g e.attempt.level e.attempt.first)
    (h : (Nat.beq e.tally.covered e.tally.steps && clears e.attempt.steps) = true) :
    Replays g e.attempt o.board o.world := by
  have ⟨covered, cleared⟩ := Bool.and_eq_true_iff.1 h
  have sound := e.sound
  rw [Attempt.covered, o.starts] at sound
  have covered := sound.covered.symm.trans ((Nat.eq_of_beq_eq_true covered).trans sound.steps)
  have ⟨legal, wins⟩ := wins_of_clears cleared covered sound.agree
  exact ⟨o.starts, o.shows, sound.agree, legal, wins⟩

end GenLean.Check
