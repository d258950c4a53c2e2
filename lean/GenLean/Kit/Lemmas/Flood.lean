import GenLean.Kit.Flood
import GenLean.Kit.Lemmas.Points

/-!
A flood is the least mask that has its seeds on the ground and cannot grow there. The pieces of a
mask make it up, and share no pixel.
-/

namespace GenLean.Mask
open Kit
variable {mask other ground seeds wet : Mask} {touch : Touch}

theorem grow.testBit_beside (i : Nat) : (grow.beside mask).testBit i =
    (decide (4 ≤ i) && (mask.testBit (i - 4) && grow.inner.testBit (i - 4)) ||
      mask.testBit (4 + i) && grow.inner.testBit i) := by
  change ((mask &&& grow.inner) <<< 4 ||| mask >>> 4 &&& grow.inner).testBit i = _
  simp

theorem testBit_grow (i : Nat) : (grow mask touch).testBit i =
    let source : Mask := touch.casesOn mask (mask ||| grow.beside mask)
    (mask ||| grow.beside mask).testBit i || all.testBit i &&
      (decide (256 ≤ i) && source.testBit (i - 256) || source.testBit (256 + i)) := by
  change (_ ||| all &&& (_ <<< 256 ||| _ >>> 256)).testBit i = _
  simp

theorem within_grow : within mask (grow mask touch) = true :=
  within_iff_testBit.2 fun i set => by simp [grow, set]

theorem grow_within_grow (h : within mask other = true) :
    within (grow mask touch) (grow other touch) = true := by
  have wide (i : Nat) :
      (mask ||| grow.beside mask).testBit i → (other ||| grow.beside other).testBit i := by
    simp only [Nat.testBit_or, grow.testBit_beside, Bool.or_eq_true, Bool.and_eq_true]
    grind only [within_iff_testBit]
  rw [within_iff_testBit] at h ⊢
  intro i
  cases touch <;> simp only [testBit_grow, Bool.or_eq_true, Bool.and_eq_true] <;> grind only

theorem flood.tick_eq : flood.tick ground touch wet =
    if grow wet touch &&& ground = wet then none else some (grow wet touch &&& ground) := by
  simp only [flood.tick, force_eq, Nat.land_eq, ← Nat.beq_eq]
  cases Nat.beq _ wet <;> rfl

/-- A tick of a flood stays on the ground, and leaves less of it dry. -/
theorem flood.tick_gains {next : Mask} (on : within wet ground = true)
    (ticked : flood.tick ground touch wet = some next) :
    next = grow wet touch &&& ground ∧ within wet next = true ∧ within next ground = true ∧
      ground - next < ground - wet := by
  rw [flood.tick_eq] at ticked
  split at ticked <;> cases ticked
  have gains : within wet (grow wet touch &&& ground) = true := within_iff_testBit.2 fun i set => by
    simp [testBit_of_within on i set, testBit_of_within within_grow i set]
  have stays : within (grow wet touch &&& ground) ground = true := by simp [within_iff_testBit]
  refine ⟨rfl, gains, stays, Nat.sub_lt_sub_left ?_ ?_⟩ <;>
    grind [le_of_within gains, le_of_within stays]

/-- A flood has what its seeds have and growing keeps, and it cannot grow further. -/
theorem flood_keeps (holds : Mask → Prop) (start : holds (seeds &&& ground))
    (kept : ∀ wet, holds wet → holds (grow wet touch &&& ground)) :
    holds (flood ground seeds touch) ∧
      grow (flood ground seeds touch) touch &&& ground = flood ground seeds touch := by
  obtain ⟨last, ran, ⟨_, has⟩, stopped⟩ :=
    runTicks_stops (tick := flood.tick ground touch) (fun w => within w ground = true ∧ holds w)
      (ground - ·) ⟨by simp [within_iff_testBit], start⟩ (Nat.sub_lt_succ _ _)
      fun w next was ticked =>
        have ⟨grown, _, stays, less⟩ := flood.tick_gains was.1 ticked
        ⟨⟨stays, grown ▸ kept w was.2⟩, less⟩
  have : flood ground seeds touch = last := by simp only [flood, force_eq, Nat.land_eq, ran, id]
  exact this ▸ ⟨has, by simpa [flood.tick_eq] using stopped⟩

/-- A flood cannot grow further. -/
theorem grow_flood :
    grow (flood ground seeds touch) touch &&& ground = flood ground seeds touch :=
  (flood_keeps (fun _ => True) trivial fun _ => id).2

/-- A flood stays within its ground. -/
@[simp] theorem flood_within : within (flood ground seeds touch) ground = true := by
  rw [← grow_flood]
  simp [within_iff_testBit]

/-- A flood has those of its seeds that are on the ground. -/
theorem within_flood : within (seeds &&& ground) (flood ground seeds touch) = true := by
  refine (flood_keeps (within (seeds &&& ground) · = true) ?_ fun wet has => ?_).1
  · exact within_iff_testBit.2 fun _ => id
  · refine within_iff_testBit.2 fun i set => ?_
    have := testBit_of_within (within_grow (touch := touch)) i (testBit_of_within has i set)
    simp_all

/-- A flood cannot leave a mask that has its seeds and cannot grow on the ground. -/
theorem flood_within_of_closed (has : within (seeds &&& ground) other = true)
    (closed : within (grow other touch &&& ground) other = true) :
    within (flood ground seeds touch) other = true := by
  refine (flood_keeps (within · other = true) has fun wet inside => ?_).1
  refine within_iff_testBit.2 fun i set => testBit_of_within closed i ?_
  have := testBit_of_within (grow_within_grow (touch := touch) inside) i
  simp_all

private theorem takes_piece (left : Mask) (some : left ≠ 0) :
    left &&& flood left (firstPixel left) touch ≠ 0 := by
  obtain ⟨i, set, first⟩ := firstPixel_eq_two_pow some
  have := testBit_of_within (within_flood (ground := left) (seeds := 2 ^ i) (touch := touch)) i
  exact fun none => by simpa [first, set, this] using congrArg (·.testBit i) none

/-- The pieces of a mask make up the mask. -/
theorem testBit_pieces (i : Nat) :
    mask.testBit i = true ↔ ∃ piece ∈ pieces mask touch, piece.testBit i = true :=
  (takeApart_parts takes_piece).1 i

/-- No two pieces share a pixel. -/
theorem pieces_apart : (pieces mask touch).Pairwise (· &&& · = 0) :=
  (takeApart_parts takes_piece).2.1

theorem within_of_mem_pieces {piece : Mask} (h : piece ∈ pieces mask touch) :
    within piece mask = true :=
  within_iff_testBit.2 fun i set => (testBit_pieces i).2 ⟨piece, h, set⟩

end GenLean.Mask
