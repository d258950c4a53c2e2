import GenLean.Check.Step

/-!
The kernel checks an attempt in parts of a few dozen steps at most, since it frees no memory within
one theorem. This file has the check of one part, and how parts join.
-/

namespace GenLean.Check
open Record
set_option genSizeOf false
set_option genInjectivity false
variable {B W S : Type} {g : Setup B W S} {b : B} {start : Option W} {steps more : List (Step S)}

/-- All these steps are good, and their scores add up to `tally`. -/
def Sound (g : Setup B W S) (ts : List (Transition B W S)) (tally : Nat) : Prop :=
  (∀ t ∈ ts, good g t = true) ∧ sum ts (score g) = tally

theorem Sound.nil : Sound g [] 0 := ⟨List.forall_mem_nil _, rfl⟩

theorem Sound.append {ts us : List (Transition B W S)} {m n : Nat} (left : Sound g ts m)
    (right : Sound g us n) : Sound g (ts ++ us) (Nat.add m n) :=
  ⟨fun t mem => (List.mem_append.1 mem).elim (left.1 t) (right.1 t),
    left.2 ▸ right.2 ▸ ts.rec (motive := fun ts => sum (ts ++ us) _ = sum ts _ + sum us (score g))
      (Nat.zero_add _).symm fun t _ ih => (congrArg (score g t + ·) ih).trans (Nat.add_assoc ..).symm⟩

/-- The steps that are covered from a world, or from nowhere once the model has stopped. -/
noncomputable def covered (g : Setup B W S) (b : B) (start : Option W) (steps : List (Step S)) :=
  start.elim [] (follow g.step b · steps)

/-- Evaluates an action, so that the kernel recognises what it has computed for that before. -/
noncomputable def forced {α : Type} (a : Action) (k : Action → α) : α :=
  a.rec (k .up) (k .down) (k .left) (k .right) (k .interact) (fun x y => k (.click x y)) (k .undo)

/-- `follow` in the form that the kernel runs fastest, and the last world if play goes on. -/
noncomputable def walk (g : Setup B W S) (b : B) (steps : List (Step S)) :
    W → List (Transition B W S) × Option W :=
  steps.rec (fun w => ([], some w)) fun s _ rest w => s.rec fun a outcome screen => forced a fun a =>
    (g.step b w a).rec
      (fun next => (⟨⟨a, outcome, screen⟩, b, w, .ok next⟩ :: (rest next).1, (rest next).2))
      (fun last => ([⟨⟨a, outcome, screen⟩, b, w, .won last⟩], none))
      (fun last => ([⟨⟨a, outcome, screen⟩, b, w, .lost last⟩], none)) ([], none)

theorem follow_append (w : W) : follow g.step b w (steps ++ more) =
    (walk g b steps w).1 ++ covered g b (walk g b steps w).2 more := by
  induction steps generalizing w with
  | nil => rfl
  | cons s rest ih =>
    have unforced {α : Type} (k : Action → α) : forced s.action k = k s.action :=
      s.action.rec rfl rfl rfl rfl rfl (fun _ _ => rfl) rfl
    conv => lhs; whnf
    delta walk
    dsimp only
    rw [unforced]
    cases g.step b w s.action with
    | ok next => exact congrArg _ (ih next)
    | _ => rfl

/-- Some steps are checked from `start`. If `finish` is given, they end there. -/
structure Part (g : Setup B W S) (b : B) (start : Option W) (steps : List (Step S))
    (finish : Option (Option W)) where
  (count tally : Nat)
  counted : steps.length = count
  ran : List (Transition B W S) × Option W
  sound : Sound g ran.1 tally
  leads : ∀ more, covered g b start (steps ++ more) = ran.1 ++ covered g b ran.2 more
  ends : ∀ world, finish = some world → ran.2 = world

/-- The Boolean form of `Part`. -/
noncomputable def check (g : Setup B W S) (b : B) (start : Option W) (steps : List (Step S))
    (finish : Option (Option W)) (count tally : Nat) : Bool :=
  let ran := start.elim ([], none) (walk g b steps)
  Bool.rec false
    (Bool.rec false
      (Bool.rec false (finish.all fun world => (@Option.instDecidableEq W g.worldEq ran.2 world).decide)
        (Nat.beq (sum ran.1 (score g)) tally))
      (Nat.beq steps.length count))
    (ran.1.rec true fun t _ rest => (good g t).rec false rest : Bool)

/-- Makes a part from one run of the kernel. -/
noncomputable def Part.checked (g : Setup B W S) (b : B) (start : Option W) (steps : List (Step S))
    (finish : Option (Option W)) (count tally : Nat)
    (h : check g b start steps finish count tally = true) : Part g b start steps finish :=
  have rest := both (both h).2
  ⟨count, tally, Nat.eq_of_beq_eq_true rest.1, start.elim ([], none) (walk g b steps),
    ⟨fun t mem => mem.rec
        (motive := fun ts _ => (ts.rec true fun t _ rest => (good g t).rec false rest : Bool) = true → good g t = true)
        (fun _ h => (both h).1) (fun _ _ _ ih h => ih (both h).2) (both h).1,
      Nat.eq_of_beq_eq_true (both rest.2).1⟩,
    fun _ => start.rec rfl follow_append,
    fun _ given => @of_decide_eq_true _ (_) (given ▸ (both rest.2).2 : Option.all _ (some _) = true)⟩

/-- The part for an attempt with no steps. -/
noncomputable def Part.empty {w : W} : Part g b (some w) [] none := .checked _ _ _ _ _ 0 0 rfl

/-- Joins a part to the one that starts where it ends. -/
noncomputable def Part.append {middle : Option W} {finish : Option (Option W)}
    (left : Part g b start steps (some middle)) (right : Part g b middle more finish) :
    Part g b start (steps ++ more) finish :=
  ⟨Nat.add left.count right.count, Nat.add left.tally right.tally,
    List.length_append.trans (congr (congrArg _ left.counted) right.counted),
    (left.ran.1 ++ right.ran.1, right.ran.2), left.sound.append right.sound,
    fun rest => by rw [List.append_assoc, left.leads, left.ends _ rfl, right.leads, List.append_assoc],
    right.ends⟩

/-- Joins the two pieces of a part whose steps are too costly for one theorem. -/
noncomputable def Part.rejoin {n : Nat} {middle : Option W} {finish : Option (Option W)}
    (left : Part g b start (steps.take n) (some middle)) (right : Part g b middle (steps.drop n) finish) :
    Part g b start steps finish :=
  let p := left.append right
  have whole := List.take_append_drop n steps
  ⟨p.count, p.tally, (congrArg _ whole.symm).trans p.counted, p.ran, p.sound,
    fun more => (congrArg (covered g b start <| · ++ more) whole.symm).trans (p.leads more), p.ends⟩

theorem Part.covers {finish : Option (Option W)} (p : Part g b start steps finish) :
    Sound g (covered g b start steps) p.tally := by
  have leads := p.leads []
  rw [List.append_nil, show covered g b p.ran.2 [] = [] from p.ran.2.rec rfl fun _ => rfl,
    List.append_nil] at leads
  exact leads ▸ p.sound

end GenLean.Check
