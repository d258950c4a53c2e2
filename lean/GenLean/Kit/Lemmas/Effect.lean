import GenLean.Kit.Effect

/-! Effects as tests of a result, for proofs that a rule holds in every world. -/

namespace GenLean.Kit.Effect
variable {B W : Type} (b : B) (w : W) (action : Action) (result : Res W)

@[simp] theorem changesNothing_iff [DecidableEq W] :
    changesNothing b w action result = true ↔ result = .ok w := by
  cases result <;> simp [changesNothing, Res.isOk, Res.holds]

@[simp] theorem costs_eq (cost : Nat) (budget : W → Budget) : costs cost budget b w action result =
    result.holds fun after => (budget after).left == (budget w).left - cost := by
  cases result <;> rfl

@[simp] theorem costsUnlessWon_eq (cost : Nat) (budget : W → Budget) :
    costsUnlessWon cost budget b w action result =
      costs (if result.isWon then 0 else cost) budget b w action result := by
  cases result <;> rfl

@[simp] theorem winsExactlyWhen_eq (test : B → W → Bool) :
    winsExactlyWhen test b w action result =
      result.holds fun after => test b after == result.isWon := by
  cases result <;> simp [winsExactlyWhen, Res.isWon, Res.holds]

@[simp] theorem losesExactlyWhen_eq (test : B → W → Bool) :
    losesExactlyWhen test b w action result =
      (result.isWon || result.holds fun after => test b after == result.isLost) := by
  cases result <;> simp [losesExactlyWhen, Res.isWon, Res.isLost, Res.holds]

end GenLean.Kit.Effect
