import GenLean.Regions
import GenLean.Solve.Help

/-!
Reduces the 4,102 legal actions to a few results, from the way that a model writes its clicks.

The default tactics run in the author's file, so they give every name in full. They have no name for
the model's step, so they open it by reducing the bare function.
-/

namespace GenLean.Solve
variable {B W T : Type} {step : B → W → Action → Res W}

/-- For each board and world, a list that has the result of every legal action. -/
structure Moves (step : B → W → Action → Res W) where
  results : B → W → List (Res W)
  complete : ∀ b w action, action.legal = true → step b w action ∈ results b w

/-- The results of the keys, and then those of the clicks. -/
private def withKeys (clicks : B → W → List (Res W))
    (complete : ∀ b w x y, x < 64 → y < 64 → step b w (.click x y) ∈ clicks b w) :
    Moves step where
  results b w := Fast.fold keys (clicks b w) fun key rest => step b w key :: rest
  complete b w action legal := by
    cases action with
    | click x y =>
      simp only [Action.legal, Bool.and_eq_true, Nat.ble_eq] at legal
      simp [keys, complete b w x y (by omega) (by omega)]
    | _ => simp [keys]

/-- For a model in which it makes no difference where on the screen a click lands. -/
def Moves.ofKeys (step : B → W → Action → Res W)
    (alike : ∀ b w x y, x < 64 → y < 64 → step b w (.click x y) = step b w (.click 0 0) := by
      intro b w x y across down
      first
      | exact rfl
      | conv => congr <;> (fun; fun; fun; whnf)
        simp (disch := omega) only [GenLean.Action.legal, Bool.cond_eq_ite, Bool.and_eq_true,
          Bool.or_eq_true, Bool.not_eq_true', ← Bool.not_eq_true, Nat.ble_eq, Nat.blt_eq,
          decide_eq_true_eq, if_pos, if_neg]
        all_goals exact rfl) :
    Moves step :=
  withKeys (fun b w => [step b w (.click 0 0)]) fun b w x y across down =>
    List.mem_singleton.2 (alike b w x y across down)

/-- What a click on a pixel of `free` can hit, with `none` for a miss. A target that no click hits
would be a move that the model cannot play. -/
private def targets (regions : List (Mask × T)) : (free : Mask) → List (Option T) :=
  Fast.fold regions (fun free => (Nat.beq free 0).casesOn [none] []) fun region rest free =>
    Fast.force (Mask.minus free region.1) fun left =>
      (Nat.beq left free).casesOn (some region.2 :: rest left) (rest left)

private theorem has_eq {x : Nat} (mask : Mask) (y : Nat) (across : x < 64) :
    Mask.has mask x y = Nat.testBit mask (Mask.offset x y) := by
  have : x ≤ 63 := by omega
  rw [Bool.eq_iff_iff]
  simp [Mask.has, Nat.testBit, this]

private theorem regionAt_mem_targets {x y : Nat} (across : x < 64) (regions : List (Mask × T))
    (free : Nat) (isFree : free.testBit (Mask.offset x y) = true) :
    regionAt regions x y ∈ targets regions free := by
  induction regions generalizing free with
  | nil => cases free with
    | zero => simp at isFree
    | succ _ => exact .head _
  | cons region rest ih =>
    have left : Nat.testBit (Mask.minus free region.1) (Mask.offset x y) = !region.1.has x y := by
      simp [Mask.minus, has_eq _ _ across, isFree]
    change _ ∈ ((Nat.beq (Mask.minus free region.1) free).casesOn
      (some region.2 :: targets rest (Mask.minus free region.1))
      (targets rest (Mask.minus free region.1)) : List _)
    rw [regionAt_cons]
    cases inside : region.1.has x y <;> rw [inside] at left
    · cases Nat.beq (Mask.minus free region.1) free
      · exact .tail _ (ih _ left)
      · exact ih _ left
    · cases hidden : Nat.beq (Mask.minus free region.1) free
      · exact .head _
      · rw [Nat.eq_of_beq_eq_true hidden, isFree] at left
        cases left

private theorem testBit_ones {n i : Nat} (below : i < n) :
    Nat.testBit (Nat.div (Nat.shiftLeft 1 (4 * n)) 15) (4 * i) = true := by
  change Nat.testBit (1 <<< (4 * n) / 15) _ = true
  rw [Nat.one_shiftLeft, Nat.pow_mul]
  induction n generalizing i with
  | zero => cases below
  | succ n ih =>
    have odd : (2 ^ 4) ^ n % 15 = 1 := by simp [Nat.pow_mod]
    have digits : (2 ^ 4) ^ (n + 1) / 15 = 2 ^ 4 * ((2 ^ 4) ^ n / 15) + 1 := by
      rw [Nat.pow_succ]
      omega
    rw [digits, Nat.testBit_two_pow_mul_add _ (by decide)]
    cases i with
    | zero => rfl
    | succ i =>
      rw [if_neg (by omega)]
      exact ih (Nat.lt_of_succ_lt_succ below)

private theorem testBit_all {x y : Nat} (across : x < 64) (down : y < 64) :
    Nat.testBit Mask.all (Mask.offset x y) = true := by
  have place : Mask.offset x y = 4 * (x + 64 * y) := show 4 * x + 256 * y = _ by omega
  have ones : Mask.all = Nat.div (Nat.shiftLeft 1 (4 * 4096)) 15 := by decide +kernel
  rw [place, ones, testBit_ones (by omega)]

/-- For a model in which a click does what `click` says of the target that it hits among `regions`.
The default tactic finds both where the click comes to an `onRegions`, or where `step` itself holds
an `onRegions` or a `regionAt`. Elsewhere, name them. -/
def Moves.ofRegions (step : B → W → Action → Res W) {regions : B → W → List (Mask × T)}
    {click : B → W → Option T → Res W}
    (hits : ∀ b w x y target, x < 64 → y < 64 → regionAt (regions b w) x y = target →
        step b w (.click x y) = click b w target := by
      intro b w x y target across down found
      first
      | conv => lhs; fun; fun; fun; whnf
        simp (disch := omega) only [GenLean.Action.legal, Bool.cond_eq_ite, Bool.and_eq_true,
          Bool.or_eq_true, Bool.not_eq_true', ← Bool.not_eq_true, Nat.ble_eq, Nat.blt_eq,
          decide_eq_true_eq, if_pos, if_neg, GenLean.onRegions]
        rw [found]
        all_goals exact rfl
      | refine Eq.trans (b := GenLean.onRegions _ x y _ _) (by exact rfl) ?_
        rw [GenLean.onRegions, found]
        all_goals exact rfl
      | subst found
        -- Otherwise two `match`es that say the same count as different.
        set_option smartUnfolding false in exact rfl) :
    Moves step :=
  withKeys (fun b w => Fast.map (targets (regions b w) Mask.all) (click b w))
    fun b w x y across down => by
      rw [hits b w x y _ across down rfl, Fast.map_eq]
      exact List.mem_map_of_mem (regionAt_mem_targets across _ _ (testBit_all across down))

/-- Searches the model's own worlds. -/
def Help.ofMoves [DecidableEq B] [DecidableEq W] [Repr B] [Repr W] (moves : Moves step) :
    Help step B W where
  prepare b _ := b
  checks b _ facts := [decide (facts = b)]
  abstract _ w := w
  moves := moves.results
  simulates b w facts passed := by
    cases of_decide_eq_true (passed _ (.head _))
    refine simulates_by_steps (· = ·) rfl ?_ ?_ <;> rintro w _ action next rfl legal moved
    · exact .inr ⟨next, moved ▸ moves.complete b w action legal, rfl⟩
    · exact ⟨next, moved ▸ moves.complete b w action legal⟩

end GenLean.Solve
