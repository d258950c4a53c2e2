import GenLean.Check.Part

/-! Joins checked parts into attempts, and attempts into the whole play. -/

namespace GenLean.Check
open Record
variable {B W S : Type} {g : Setup B W S} {b : B} {w next : W} {steps more : List (Step S)}

/-- The world after some steps, if the model covers them all and play goes on. -/
noncomputable def reach (g : Setup B W S) (b : B) (steps : List (Step S)) : W → Option W :=
  List.rec some
    (fun s _ rest w => Res.rec rest (fun _ => none) (fun _ => none) none (g.step b w s.action))
    steps

theorem follow_append :
    follow g.step b w (steps ++ more) =
      follow g.step b w steps ++ (reach g b steps w).elim [] (follow g.step b · more) := by
  induction steps generalizing w with
  | nil => rfl
  | cons s rest ih =>
    rw [List.cons_append, follow, follow, reach]
    dsimp only
    cases g.step b w s.action with
    | ok next => exact congrArg (_ :: ·) ih
    | _ => rfl

/-- Some steps are checked from `start`, or from nowhere once the model has stopped covering the
attempt. If `finish` is given, they end there. -/
structure Part (g : Setup B W S) (b : B) (start : Option W) (steps : List (Step S))
    (finish : Option (Option W)) where
  tally : Tally
  sound : Sound g steps.length (start.elim [] (follow g.step b · steps)) tally
  ends : ∀ world ∈ finish, start.bind (reach g b steps) = world

/-- Makes a part from one run of the kernel. -/
noncomputable def Part.checked (g : Setup B W S) (equal : DecidableEq W) (b : B)
    (start : Option W) (steps : List (Step S)) (finish : Option (Option W)) (tally : Tally)
    (h : (check g steps (start.elim [] (walk g b steps)) tally &&
      finish.all fun world => decide (start.bind (reach g b steps) = world)) = true) :
    Part g b start steps finish where
  tally
  sound := by
    have sound := check_sound (Bool.and_eq_true_iff.1 h).1
    cases start with
    | none => exact sound
    | some w => rwa [Option.elim_some, walk_eq] at sound
  ends _ given := by
    cases given
    exact of_decide_eq_true (Bool.and_eq_true_iff.1 h).2

/-- Joins a part to the one that starts where it ends. -/
noncomputable def Part.append {start middle : Option W} {finish : Option (Option W)}
    (left : Part g b start steps (some middle)) (right : Part g b middle more finish) :
    Part g b start (steps ++ more) none where
  tally := left.tally.add right.tally
  sound := by
    have sound := left.sound.append right.sound
    generalize left.tally.add right.tally = tally at sound
    rw [← left.ends middle rfl, ← List.length_append] at sound
    cases start with
    | none => exact sound
    | some w => exact (follow_append ▸ sound : Sound g _ (follow g.step b w (steps ++ more)) _)
  ends := nofun

/-- An attempt with all its steps checked. -/
structure Evidence (g : Setup B W S) where
  attempt : Attempt S
  tally : Tally
  opening : ∀ b w, g.level attempt.level attempt.first = some (b, w) → g.shows b w attempt.first = true
  sound : Sound g attempt.steps.length (attempt.covered g.level g.step) tally

/-- The tally of steps of which none is covered. -/
noncomputable def Tally.uncovered (g : Setup B W S) (steps : Nat) : Tally :=
  ⟨steps, 0, 0, 0, 0, g.rules.map fun _ => 0⟩

theorem Sound.uncovered (steps : Nat) : Sound g steps [] (.uncovered g steps) :=
  ⟨List.forall_mem_nil _, List.forall_mem_nil _, rfl, rfl, rfl, rfl, rfl, rfl⟩

/-- The part for an attempt with no steps. -/
noncomputable def Part.empty : Part g b (some w) [] none := ⟨_, .uncovered 0, nofun⟩

/-- The board and world that the model starts a level with. They show its first screen. -/
structure Opening (g : Setup B W S) (n : Nat) (first : S) where
  board : B
  world : W
  starts : g.level n first = some (board, world)
  shows : g.shows board world first = true

/-- Makes an opening from one run of the kernel. -/
noncomputable def Opening.checked {n : Nat} {first : S}
    (h : (g.level n first).any (fun start => g.shows start.1 start.2 first) = true) :
    Opening g n first :=
  let start := (g.level n first).get (Option.isSome_of_any h)
  have starts : g.level n first = some start := (Option.some_get _).symm
  ⟨start.1, start.2, starts, by rw [starts] at h; exact h⟩

/-- The evidence for an attempt on a level that the model starts. -/
noncomputable def Opening.evidence {n : Nat} {first : S} {finish : Option (Option W)}
    (o : Opening g n first) (part : Part g o.board (some o.world) steps finish) : Evidence g where
  attempt := ⟨n, first, steps⟩
  tally := part.tally
  opening _ _ h := by cases o.starts.symm.trans h; exact o.shows
  sound := by rw [Attempt.covered, o.starts]; exact part.sound

/-- The evidence for an attempt on a level that the model leaves out. -/
noncomputable def leftOut (g : Setup B W S) (a : Attempt S) (steps : Nat)
    (h : ((g.level a.level a.first).isNone && Nat.beq (Fast.length a.steps) steps) = true) :
    Evidence g :=
  have absent := Option.isNone_iff_eq_none.1 (Bool.and_eq_true_iff.1 h).1
  have counted := (Bool.and_eq_true_iff.1 h).2
  { attempt := a
    tally := .uncovered g steps
    opening := fun _ _ h => nomatch absent.symm.trans h
    sound := by
      rw [Attempt.covered, absent, ← Fast.length_eq, Nat.eq_of_beq_eq_true counted]
      exact .uncovered steps }

/-- The counts of a list of attempts. -/
noncomputable def total (all : List (Evidence g)) : Tally :=
  Fast.fold all (.uncovered g 0) fun e rest => e.tally.add rest

theorem total_sound (all : List (Evidence g)) :
    Sound g ((all.map (·.attempt)).map (·.steps.length)).sum
      ((all.map (·.attempt)).flatMap (·.covered g.level g.step)) (total all) :=
  List.rec (.uncovered 0) (fun e _ rest => e.sound.append rest) all

end GenLean.Check
