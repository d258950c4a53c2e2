import GenLean.Draw.Bits
import GenLean.Kit.Lemmas.Ticks
import GenLean.Kit.Points

/-! Points as bits of a mask, and the proof that `points` lists just those that a mask covers. -/

namespace GenLean.Mask
open Kit
variable {mask other : Mask}

theorem within_iff_testBit :
    within mask other = true ↔ ∀ i, mask.testBit i = true → other.testBit i = true := by
  refine ⟨testBit_of_within, fun h => Nat.beq_eq ▸ Nat.eq_of_testBit_eq fun i => ?_⟩
  simpa using h i

theorem le_of_within (h : within mask other = true) : mask ≤ other :=
  Nat.le_of_testBit (testBit_of_within h)

theorem isIn_iff_testBit {p : Point} :
    p.isIn mask = true ↔ p.x < 64 ∧ mask.testBit (4 * p.x + 256 * p.y) = true := by
  change (Nat.ble p.x 63 && Nat.beq (mask >>> (4 * p.x + 256 * p.y) &&& 1) 1) = true ↔ _
  simp [Nat.testBit, Nat.lt_succ_iff]

/-- `count` copies of a pattern, `gap` bits apart. -/
private def repeated (gap pattern count : Nat) : Nat :=
  Fast.loop count 0 fun _ rest => rest <<< gap ||| pattern

private theorem testBit_repeated {gap pattern : Nat} (fits : pattern < 2 ^ gap) (count i : Nat) :
    (repeated gap pattern count).testBit i = true ↔
      i < gap * count ∧ pattern.testBit (i % gap) := by
  induction count generalizing i with
  | zero => simp [show repeated gap pattern 0 = 0 from rfl]
  | succ count ih =>
    change (repeated gap pattern count <<< gap ||| pattern).testBit i = true ↔ _
    obtain low | high := Nat.lt_or_ge i gap
    · simp [Nat.not_le.2 low, Nat.mod_eq_of_lt low, Nat.mul_succ, Nat.lt_add_left _ low]
    · have := Nat.testBit_lt_two_pow
        (Nat.lt_of_lt_of_le fits (Nat.pow_le_pow_right (by decide) high))
      simp [this, high, ih, Nat.mod_eq_sub_mod high, Nat.mul_succ, Nat.sub_lt_iff_lt_add high]

/-- The bits of some whole columns at the left of the screen. -/
theorem testBit_columns {width : Nat} (fits : width ≤ 64) (i : Nat) :
    (rect 0 0 width 64).testBit i = true ↔ i < 16384 ∧ i % 256 < 4 * width ∧ i % 4 = 0 := by
  have built : ∀ width ≤ 64, repeated 4 1 width < 2 ^ 256 ∧
      rect 0 0 width 64 = repeated 256 (repeated 4 1 width) 64 := by decide +kernel
  rw [(built width fits).2, testBit_repeated (built width fits).1, testBit_repeated (by decide),
    Nat.testBit_one_eq_true_iff_self_eq_zero]
  omega

theorem testBit_all_iff (i : Nat) : all.testBit i = true ↔ i < 16384 ∧ i % 4 = 0 := by
  rw [show all = rect 0 0 64 64 by decide +kernel, testBit_columns (Nat.le_refl _)]
  omega

theorem firstPixel_eq_two_pow (some : mask ≠ 0) :
    ∃ i, mask.testBit i = true ∧ firstPixel mask = 2 ^ i := by
  suffices ∀ n : Nat, n ≠ 0 → ∃ i, ∀ j, (n.testBit j && !(n - 1).testBit j) = decide (i = j) by
    obtain ⟨i, only⟩ := this mask some
    exact ⟨i, (Bool.and_eq_true_iff.1 ((only i).trans (decide_eq_true rfl))).1,
      Nat.eq_of_testBit_eq fun j => by simp [firstPixel, only, Nat.testBit_two_pow]⟩
  intro n some
  induction n using Nat.strongRecOn with | _ n ih
  obtain even | odd := Nat.mod_two_eq_zero_or_one n
  · obtain ⟨i, only⟩ := ih (n / 2) (by omega) (by omega)
    refine ⟨i + 1, fun j => ?_⟩
    cases j <;> simp [Nat.testBit_succ, even, only, show (n - 1) / 2 = n / 2 - 1 by omega]
  · refine ⟨0, fun j => ?_⟩
    cases j <;> simp [Nat.testBit_succ, odd, show (n - 1) / 2 = n / 2 by omega]
    omega

/-- If `part` always picks something, the parts make up the mask and share no pixel, and each was
picked from something. -/
theorem takeApart_parts {part : Mask → Mask} (picks : ∀ left, left ≠ 0 → left &&& part left ≠ 0) :
    (∀ i, mask.testBit i = true ↔ ∃ taken ∈ takeApart mask part, taken.testBit i = true) ∧
      (takeApart mask part).Pairwise (· &&& · = 0) ∧
      ∀ taken ∈ takeApart mask part, ∃ left, left ≠ 0 ∧ taken = left &&& part left := by
  let holds (state : Mask × List Mask) : Prop :=
    (∀ i, mask.testBit i ↔ state.1.testBit i ∨ ∃ taken ∈ state.2, taken.testBit i) ∧
      (state.1 :: state.2).Pairwise
        (fun later earlier => ∀ i, earlier.testBit i → !later.testBit i) ∧
      ∀ taken ∈ state.2, ∃ left, left ≠ 0 ∧ taken = left &&& part left
  have tick_eq (left : Mask) (taken : List Mask) : takeApart.tick part (left, taken) =
      if left &&& part left = 0 then none
      else some (minus left (left &&& part left), (left &&& part left) :: taken) := by
    simp [takeApart.tick, cond_eq_ite]
  obtain ⟨⟨left, taken⟩, ran, ⟨whole, apart, picked⟩, stopped⟩ :=
    runTicks_stops (tick := takeApart.tick part) (world := (mask, [])) holds (·.1)
      (by simp [holds]) (Nat.lt_succ_self _) (by
        rintro ⟨left, taken⟩ next ⟨whole, apart, picked⟩ ticked
        rw [tick_eq] at ticked
        split at ticked <;> cases ticked
        next some =>
        obtain ⟨i, set⟩ := Nat.exists_testBit_of_ne_zero some
        have remains : left ≠ 0 := fun none => by simp [none] at some
        refine ⟨⟨?_, ?_, List.forall_mem_cons.2 ⟨⟨left, remains, rfl⟩, picked⟩⟩,
          Nat.lt_of_le_of_ne (Nat.le_of_testBit (by simp +contextual)) fun same => ?_⟩
        · intro i
          cases chosen : (part left).testBit i <;> simp [whole, chosen]
        · simp only [List.pairwise_cons, List.forall_mem_cons, testBit_minus, Nat.testBit_and]
            at apart ⊢
          grind only
        · have := congrArg (·.testBit i) same
          simp only [testBit_minus, set, Bool.not_true, Bool.and_false] at this
          simp [← this] at set)
  have empty : left = 0 :=
    Decidable.not_not.1 fun some => by simp [tick_eq, picks _ some] at stopped
  simp only [takeApart, force_eq, ran, List.mem_reverse, List.pairwise_reverse]
  refine ⟨by simpa [empty] using whole, apart.tail.imp fun h => ?_, picked⟩
  exact Nat.eq_of_testBit_eq fun i => by simpa using h i

private theorem point_pixel (x : Nat) (across : x < 64) (y : Nat) (down : y < 64) :
    firstPixel.point (2 ^ (4 * x + 256 * y)) = ⟨x, y⟩ := by
  let row (single : Nat) := ((single - 1) >>> 255 &&& comb 256 64) % 255
  let column (single : Nat) :=
    (((single - 1) &&& comb 8 32) + ((single - 1) >>> 4 &&& comb 8 32)) % 255
  have counts : ∀ n < 64, row (2 ^ (256 * n)) = n ∧ column (2 ^ (4 * n)) = n := by decide +kernel
  have sameRow : row (2 ^ (4 * x + 256 * y)) = row (2 ^ (256 * y)) := by
    refine congrArg (· % 255) (Nat.eq_of_testBit_eq fun i => Bool.eq_iff_iff.2 ?_)
    simp only [show comb 256 64 = repeated 256 1 64 by decide +kernel, Nat.testBit_and,
      Nat.testBit_shiftRight, Nat.testBit_two_pow_sub_one, Bool.and_eq_true, decide_eq_true_eq,
      testBit_repeated (show 1 < 2 ^ 256 by decide), Nat.testBit_one_eq_true_iff_self_eq_zero]
    omega
  have point (single : Nat) :
      firstPixel.point single = ⟨column (single >>> (256 * row single)), row single⟩ := by
    simp only [firstPixel.point, Fast.force_eq]
    rfl
  rw [point, sameRow, (counts y down).1, Nat.shiftRight_eq_div_pow, Nat.pow_add,
    Nat.mul_div_cancel _ (Nat.two_pow_pos _), (counts x across).2]

/-- The points of a mask are those that it covers. -/
theorem mem_points (onScreen : within mask all = true) {p : Point} :
    p ∈ points mask ↔ p.isIn mask = true := by
  have single (left : Mask) (some : left ≠ 0) : ∃ i, left &&& firstPixel left = 2 ^ i := by
    obtain ⟨i, set, first⟩ := firstPixel_eq_two_pow some
    exact ⟨i, Nat.eq_of_testBit_eq fun j => by simp [first, Nat.testBit_two_pow]; grind only⟩
  obtain ⟨whole, _, picked⟩ := takeApart_parts (mask := mask) (part := firstPixel) fun left some =>
    (single left some).elim fun i same => same ▸ Nat.ne_of_gt (Nat.two_pow_pos i)
  rw [points, Fast.map_eq, List.mem_map, isIn_iff_testBit]
  constructor
  · rintro ⟨taken, listed, rfl⟩
    obtain ⟨left, some, same⟩ := picked taken listed
    obtain ⟨i, rfl⟩ := same ▸ single left some
    have set := (whole i).2 ⟨_, listed, Nat.testBit_two_pow_self⟩
    have := (testBit_all_iff i).1 (testBit_of_within onScreen i set)
    rw [show i = 4 * (i % 256 / 4) + 256 * (i / 256) by omega] at set ⊢
    rw [point_pixel _ (by omega) _ (by omega)]
    exact ⟨by simp only; omega, set⟩
  · rintro ⟨across, set⟩
    have := (testBit_all_iff _).1 (testBit_of_within onScreen _ set)
    obtain ⟨taken, listed, has⟩ := (whole _).1 set
    obtain ⟨left, some, same⟩ := picked taken listed
    obtain ⟨i, rfl⟩ := same ▸ single left some
    obtain rfl : i = 4 * p.x + 256 * p.y := by simpa [Nat.testBit_two_pow] using has
    exact ⟨_, listed, point_pixel _ across _ (by omega)⟩

end GenLean.Mask
