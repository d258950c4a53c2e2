import GenLean.Kit.Lemmas.Flood
import GenLean.Kit.Path

/-! The path that is found leads to a goal, no shorter one does, and none is missed. -/

namespace GenLean.Mask
open Kit
variable {mask ground goals zone : Mask} {start p : Point} {nearer : List Mask} {order : List Dir}

/-- From a point, each of the steps lands on `ground`, and they end on a goal. -/
def Leads (ground goals : Mask) : Point → List Dir → Prop
  | p, [] => p.isIn goals = true
  | p, d :: rest => (p.moved d 1).isIn ground = true ∧ Leads ground goals (p.moved d 1) rest

/-- Growing adds the pixels of the screen that are one step from the mask. -/
theorem isIn_grow (onScreen : p.isIn all = true) :
    p.isIn (grow mask) = true ↔ p.isIn mask = true ∨ ∃ d, (p.moved d 1).isIn mask = true := by
  obtain ⟨x, y⟩ := p
  have each (holds : Dir → Prop) :
      (∃ d, holds d) ↔ holds .up ∨ holds .down ∨ holds .left ∨ holds .right :=
    ⟨fun ⟨d, h⟩ => by cases d <;> simp [h], by rintro (h | h | h | h) <;> exact ⟨_, h⟩⟩
  simp only [each, Point.moved, isIn_iff_testBit, testBit_grow, Nat.testBit_or, grow.testBit_beside,
    Bool.or_eq_true, Bool.and_eq_true, decide_eq_true_eq, grow.inner, testBit_all_iff,
    testBit_columns (show 63 ≤ 64 by decide), Nat.sub_eq, Nat.add_eq] at onScreen ⊢
  generalize mask.testBit = bit
  cases x <;> cases y <;> grind (splits := 40) only

private theorem isIn_and {a b : Mask} :
    p.isIn (a &&& b) = true ↔ p.isIn a = true ∧ p.isIn b = true := by
  simp +contextual [isIn_iff_testBit, iff_def]

/-- `p` is the start, or is on the ground. -/
private theorem isIn_or_pixel (onScreen : start.isIn all = true) :
    p.isIn (ground ||| start.pixel) = true ↔ p.isIn ground = true ∨ p = start := by
  have across := (isIn_iff_testBit.1 onScreen).1
  have : start.pixel = 2 ^ (4 * start.x + 256 * start.y) := Nat.one_shiftLeft _
  obtain ⟨x, y⟩ := p
  obtain ⟨startX, startY⟩ := start
  simp only [isIn_iff_testBit, this, Nat.testBit_or, Nat.testBit_two_pow, Bool.or_eq_true,
    decide_eq_true_eq, Point.mk.injEq] at across ⊢
  grind only

/-- The states that the search goes through: its zone, and the earlier zones. -/
private inductive Searched (ground : Mask) (start : Point) (goals : Mask) : Mask → List Mask → Prop
  | first : Searched ground start goals (goals &&& (ground ||| start.pixel)) []
  | wider {zone : Mask} {nearer : List Mask} :
    Searched ground start goals zone nearer → start.isIn zone = false →
    Searched ground start goals (grow zone &&& (ground ||| start.pixel)) (zone :: nearer)

private theorem zones_cases (ground : Mask) (start : Point) (goals : Mask) :
    ∃ zone nearer, Searched ground start goals zone nearer ∧
      (start.isIn zone = true ∧ path.zones ground start goals = some nearer ∨
        start.isIn zone = false ∧ path.zones ground start goals = none ∧
          grow zone &&& (ground ||| start.pixel) = zone) := by
  obtain ⟨⟨zone, nearer⟩, ran, ⟨searched, _⟩, stopped⟩ :=
    runTicks_stops (tick := path.tick (ground ||| start.pixel) start)
      (world := (goals &&& (ground ||| start.pixel), []))
      (fun s => Searched ground start goals s.1 s.2 ∧ within s.1 (ground ||| start.pixel) = true)
      ((ground ||| start.pixel) - ·.1) ⟨.first, by simp [within_iff_testBit]⟩ (Nat.sub_lt_succ _ _)
      (by
        rintro ⟨zone, nearer⟩ next ⟨searched, on⟩ ticked
        cases met : start.isIn zone <;>
          cases spread : flood.tick (ground ||| start.pixel) .sides zone <;>
          simp only [path.tick, met, spread] at ticked <;> cases ticked
        obtain ⟨rfl, _, stays, less⟩ := flood.tick_gains on spread
        exact ⟨⟨searched.wider met, stays⟩, less⟩)
  refine ⟨zone, nearer, searched, ?_⟩
  have : path.zones ground start goals = cond (start.isIn zone) (some nearer) none := by
    simp only [path.zones, Point.force, Fast.force_eq, force_eq, Nat.lor_eq, Nat.land_eq, ran]
    rfl
  cases met : start.isIn zone
  · refine .inr ⟨rfl, by simp [this, met], Decidable.not_not.1 fun grows => ?_⟩
    simp [path.tick, met, flood.tick_eq, grows] at stopped
  · exact .inl ⟨rfl, by simp [this, met]⟩

private theorem Searched.allowed (searched : Searched ground start goals zone nearer)
    (inside : p.isIn zone = true) : p.isIn (ground ||| start.pixel) = true := by
  cases searched <;> exact (isIn_and.1 inside).2

private theorem towards_isIn (way : ∃ d, (p.moved d 1).isIn zone = true) :
    (p.moved (path.towards order p zone) 1).isIn zone = true := by
  simp only [path.towards, Fast.fold_eq]
  refine List.foldrRecOn (motive := fun d => (p.moved d 1).isIn zone = true) order _ ?_
    fun rest good d _ => by cases h : (p.moved d 1).isIn zone <;> assumption
  obtain ⟨d, good⟩ := way
  simp only [Dir.all, List.foldr]
  cases _ : (p.moved .up 1).isIn zone <;> cases _ : (p.moved .down 1).isIn zone <;>
    cases _ : (p.moved .left 1).isIn zone <;> cases _ : (p.moved .right 1).isIn zone <;>
    first | assumption | cases d <;> simp_all

theorem path.length_follow : (path.follow order nearer p).length = nearer.length := by
  induction nearer generalizing p with
  | nil => rfl
  | cons _ _ ih => exact congrArg Nat.succ ih

section
variable (bounded : within ground all = true) (onScreen : start.isIn all = true)
include bounded onScreen

private theorem isIn_wider : p.isIn (grow zone &&& (ground ||| start.pixel)) = true ↔
    (p.isIn zone = true ∨ ∃ d, (p.moved d 1).isIn zone = true) ∧
      p.isIn (ground ||| start.pixel) = true := by
  refine isIn_and.trans (and_congr_left fun allowed => isIn_grow ?_)
  obtain on | rfl := (isIn_or_pixel onScreen).1 allowed
  · exact isIn_iff_testBit.2 ((isIn_iff_testBit.1 on).imp_right (testBit_of_within bounded _))
  · exact onScreen

/-- A zone has every point from which so many steps lead to a goal. -/
private theorem Searched.complete (searched : Searched ground start goals zone nearer)
    {dirs : List Dir} (allowed : p.isIn (ground ||| start.pixel) = true)
    (leads : Leads ground goals p dirs) (short : dirs.length ≤ nearer.length) :
    p.isIn zone = true := by
  induction searched generalizing p dirs with
  | first => match dirs with | [] => exact isIn_and.2 ⟨leads, allowed⟩
  | wider _ _ ih =>
    refine (isIn_wider bounded onScreen).2 ⟨?_, allowed⟩
    match dirs with
    | [] => exact .inl (ih allowed leads (Nat.zero_le _))
    | d :: rest =>
      exact .inr ⟨d, ih ((isIn_or_pixel onScreen).2 (.inl leads.1)) leads.2
        (Nat.le_of_succ_le_succ short)⟩

/-- From a point that the latest round added, following the zones leads to a goal. -/
private theorem Searched.sound (searched : Searched ground start goals zone nearer)
    (inside : p.isIn zone = true) (new : ∀ last ∈ nearer.head?, p.isIn last = false) :
    Leads ground goals p (path.follow order nearer p) := by
  induction searched generalizing p with
  | first => exact (isIn_and.1 inside).1
  | @wider zone nearer searched outside ih =>
    have new : p.isIn zone = false := new zone rfl
    obtain ⟨way, allowed⟩ := (isIn_wider bounded onScreen).1 inside
    have lands := towards_isIn (order := order) (way.resolve_left (by simp [new]))
    refine ⟨?_, ih lands ?_⟩
    · refine ((isIn_or_pixel onScreen).1 (searched.allowed lands)).resolve_right
        fun back => by simp [back, outside] at lands
    · rintro last latest
      cases searched <;> cases latest
      refine Bool.eq_false_iff.2 fun closer => ?_
      simp [(isIn_wider bounded onScreen).2 ⟨.inr ⟨_, closer⟩, allowed⟩] at new

/-- The path that is found leads to a goal, and none that does is shorter. -/
theorem path_shortest {dirs : List Dir} (found : path ground start goals order = some dirs) :
    Leads ground goals start dirs ∧
      ∀ other, Leads ground goals start other → dirs.length ≤ other.length := by
  obtain ⟨zone, nearer, searched, ⟨met, zones⟩ | ⟨_, zones, _⟩⟩ :=
    zones_cases ground start goals <;> rw [path, zones] at found <;> cases found
  refine ⟨searched.sound bounded onScreen met ?_, fun other leads => ?_⟩
  · cases searched <;> simp [*]
  · rw [path.length_follow]
    cases searched with
    | first => exact Nat.zero_le _
    | wider earlier outside =>
      refine Nat.lt_of_not_le fun short => ?_
      simp [earlier.complete bounded onScreen (isIn_and.1 met).2 leads short] at outside

/-- If no path is found, there is none. -/
theorem not_leads_of_path (missed : path ground start goals order = none) (dirs : List Dir) :
    ¬Leads ground goals start dirs := by
  obtain ⟨zone, nearer, searched, ⟨_, zones⟩ | ⟨outside, _, closed⟩⟩ :=
    zones_cases ground start goals
  · simp [path, zones] at missed
  have allows {p : Point} := (isIn_or_pixel (p := p) (ground := ground) onScreen).2
  suffices ∀ p : Point, p.isIn (ground ||| start.pixel) → Leads ground goals p dirs → p.isIn zone
    from fun leads => by simp [this start (allows (.inr rfl)) leads] at outside
  induction dirs with
  | nil =>
    exact fun p allowed leads => searched.complete bounded onScreen allowed leads (Nat.zero_le _)
  | cons d rest ih =>
    exact fun p allowed leads => closed ▸
      (isIn_wider bounded onScreen).2 ⟨.inr ⟨d, ih _ (allows (.inl leads.1)) leads.2⟩, allowed⟩

end

theorem pathLength_eq (order : List Dir) :
    pathLength ground start goals = (path ground start goals order).map List.length := by
  rw [pathLength, path]
  cases path.zones ground start goals <;> simp [path.length_follow]

theorem firstStep_eq :
    firstStep ground start goals order = (path ground start goals order).bind List.head? := by
  rw [firstStep, path]
  obtain _ | _ | _ := path.zones ground start goals <;> rfl

end GenLean.Mask
