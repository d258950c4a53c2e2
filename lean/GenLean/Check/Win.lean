import GenLean.Check.Attempt

/-! A checked attempt that the model follows to a clear is a win. -/

namespace GenLean.Check
open Record
variable {B W S : Type} {g : Setup B W S} {b : B} {w : W} {steps : List (Step S)} {a : Attempt S}

theorem wins_of_clears (sound : ∀ t ∈ follow g.step b w steps, good g t = true)
    (whole : (follow g.step b w steps).length = steps.length)
    (cleared : (follow g.step b w steps).countP clears = 1) :
    Legal (steps.map (·.action)) ∧ Wins (g.step b) w (steps.map (·.action)) := by
  induction steps generalizing w with
  | nil => exact Nat.noConfusion cleared
  | cons s rest ih =>
    generalize found : follow g.step b w (s :: rest) = ts at sound whole cleared
    conv at found => lhs; whnf
    conv => rhs; whnf
    dsimp only
    revert found
    cases g.step b w s.action <;> rintro rfl
    · have ⟨legal, wins⟩ := ih (sound · <| .tail _ ·) (Nat.succ.inj whole)
        ((List.countP_cons_of_neg Bool.noConfusion).symm.trans cleared)
      exact ⟨List.forall_mem_cons.2 ⟨(both (sound _ (.head _))).1, legal⟩, wins⟩
    · cases List.eq_nil_of_length_eq_zero (Nat.succ.inj whole).symm
      exact ⟨List.forall_mem_cons.2 ⟨(both (sound _ (.head _))).1, List.forall_mem_nil _⟩, rfl⟩
    · exact Nat.noConfusion cleared
    · exact Nat.noConfusion cleared

/-- The model matches an attempt at every step, and wins on its last action. -/
def Replays (g : Setup B W S) (a : Attempt S) (b : B) (w : W) : Prop :=
  Opening g a.level a.first b w ∧ (∀ t ∈ follow g.step b w a.steps, t.agrees g.shows = true) ∧
    Legal (a.steps.map (·.action)) ∧ Wins (g.step b) w (a.steps.map (·.action))

theorem Evidence.replays (e : Evidence g) (o : Opening g e.attempt.level e.attempt.first b w)
    (h : e.count < base ∧ e.tally % base = e.count ∧ e.tally / base % base = 1) :
    Replays g e.attempt b w :=
  have starts := o.covered (steps := e.attempt.steps)
  have sound : Sound g (follow g.step b w e.attempt.steps) e.tally := starts ▸ e.sound
  have short := Nat.lt_of_le_of_lt (starts ▸ e.short) h.1
  have whole := lowest short sound.2
  ⟨o, fun t mem => good_agrees (sound.1 t mem), wins_of_clears sound.1
    ((count_all _).symm.trans (whole.1.trans (h.2.1.trans e.counted.symm)))
    ((lowest short whole.2).1.trans h.2.2)⟩

end GenLean.Check
