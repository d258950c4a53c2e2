import GenLean.Check.Part

/-! Joins checked parts into attempts, and attempts into the whole play. -/

namespace GenLean.Check
open Record
set_option genSizeOf false
set_option genInjectivity false
variable {B W S : Type} {g : Setup B W S} {b : B} {w : W} {n : Nat} {first : S} {steps : List (Step S)}

/-- The model starts a level with this board and world, and they show its first screen. -/
def Opening (g : Setup B W S) (n : Nat) (first : S) (b : B) (w : W) : Prop :=
  g.level n first = some (b, w) ∧ g.shows b w first = true

/-- Makes an opening from one run of the kernel. -/
theorem Opening.checked
    (h : Bool.rec (motive := fun _ => Bool) false (g.shows b w first)
      (@Option.instDecidableEq _ (@instDecidableEqProd B W g.boardEq g.worldEq) (g.level n first)
        (some (b, w))).decide = true) : Opening g n first b w :=
  ⟨@of_decide_eq_true _ (_) (both h).1, (both h).2⟩

/-- For a board that cannot be written down, so that each part computes it again. -/
theorem Opening.computed (starts : (g.level n first).isSome = true)
    (h : g.shows (Option.get _ starts).1 (Option.get _ starts).2 first = true) :
    Opening g n first (Option.get _ starts).1 (Option.get _ starts).2 :=
  ⟨(Option.some_get _).symm, h⟩

/-- An attempt with all its steps checked. -/
structure Evidence (g : Setup B W S) where
  attempt : Attempt S
  (count tally : Nat)
  counted : attempt.steps.length = count
  opening : ∀ b w, g.level attempt.level attempt.first = some (b, w) → g.shows b w attempt.first = true
  sound : Sound g (attempt.covered g.level g.step) tally

theorem Opening.covered (o : Opening g n first b w) :
    Attempt.covered ⟨n, first, steps⟩ g.level g.step = follow g.step b w steps := by
  delta Attempt.covered
  rw [o.1]

/-- The evidence for an attempt on a level that the model starts. -/
noncomputable def Opening.evidence {finish : Option (Option W)} (o : Opening g n first b w)
    (p : Part g b (some w) steps finish) : Evidence g :=
  ⟨⟨n, first, steps⟩, p.count, p.tally, p.counted,
    fun _ _ h => Eq.subst (motive := fun start => g.shows start.1 start.2 first = true)
      (Option.some.inj (o.1.symm.trans h)) o.2,
    o.covered ▸ p.covers⟩

/-- The evidence for an attempt on a level that the model leaves out. -/
noncomputable def leftOut (g : Setup B W S) (a : Attempt S) (count : Nat)
    (absent : (g.level a.level a.first).isNone = true) (counted : Nat.beq a.steps.length count = true) :
    Evidence g :=
  have absent := Option.isNone_iff_eq_none.1 absent
  ⟨a, count, 0, Nat.eq_of_beq_eq_true counted, fun _ _ h => absurd (h.symm.trans absent) (Option.some_ne_none _),
    by delta Attempt.covered; rw [absent]; exact .nil⟩

theorem length_follow (w : W) : (follow g.step b w steps).length ≤ steps.length := by
  induction steps generalizing w with
  | nil => exact .refl
  | cons s rest ih =>
    conv => lhs; arg 1; whnf
    cases g.step b w s.action with
    | ok next => exact Nat.succ_le_succ (ih next)
    | unknown => exact Nat.zero_le _
    | _ => exact Nat.succ_le_succ (Nat.zero_le _)

theorem Evidence.short (e : Evidence g) : (e.attempt.covered g.level g.step).length ≤ e.count := by
  delta Attempt.covered
  cases g.level e.attempt.level e.attempt.first with
  | none => exact Nat.zero_le _
  | some start => exact e.counted ▸ length_follow _

theorem total (all : List (Evidence g)) :
    let ts := (all.map (·.attempt)).flatMap (·.covered g.level g.step)
    Sound g ts (sum all (·.tally)) ∧ ts.length ≤ sum all (·.count) ∧
      ((all.map (·.attempt)).map (·.steps.length)).sum = sum all (·.count) :=
  all.rec ⟨.nil, .refl, rfl⟩ fun e _ rest =>
    ⟨e.sound.append rest.1, Nat.le_trans (Nat.le_of_eq List.length_append) (Nat.add_le_add e.short rest.2.1),
      congr (congrArg Nat.add e.counted) rest.2.2⟩

end GenLean.Check
