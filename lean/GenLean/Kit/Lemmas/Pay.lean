import GenLean.Kit.Lemmas.Budget

/-! The result of paying, for proofs. -/

namespace GenLean.Kit.Budget
variable {W : Type} (budget : Budget) (cost : Nat)

@[simp, grind =] theorem pay_eq (world : Budget → W) : budget.pay cost world =
    if budget.left ≤ cost then .lost (world (budget.spend cost))
    else .ok (world (budget.spend cost)) := by
  change ((budget.spend cost).isEmpty.casesOn _ _ : Res W) = _
  have empty := (isEmpty_iff (budget.spend cost)).trans Nat.sub_eq_zero_iff_le
  cases out : (budget.spend cost).isEmpty
  · exact (if_neg fun last => Bool.false_ne_true (out ▸ empty.2 last)).symm
  · exact (if_pos (empty.1 out)).symm

/-- Play goes on only if something is left. -/
theorem pay_ok {budget : Budget} {cost : Nat} {world : Budget → W} {next : W}
    (goesOn : budget.pay cost world = .ok next) :
    cost < budget.left ∧ next = world (budget.spend cost) := by
  by_cases last : budget.left ≤ cost
  · rw [pay_eq, if_pos last] at goesOn
    cases goesOn
  · rw [pay_eq, if_neg last] at goesOn
    exact ⟨Nat.lt_of_not_le last, (Res.ok.inj goesOn).symm⟩

theorem winOrPay_eq (isWon : Bool) (world : Budget → W) : budget.winOrPay isWon cost world =
    if isWon then .won (world (budget.spend cost)) else budget.pay cost world := by
  cases isWon <;> rfl

/-- Whatever the outcome, the world is the one that has paid. -/
theorem winOrPay_holds (isWon : Bool) (world : Budget → W) (test : W → Bool) :
    (budget.winOrPay isWon cost world).holds test = test (world (budget.spend cost)) := by
  rw [winOrPay_eq, pay_eq]
  repeat' split
  all_goals rfl

end GenLean.Kit.Budget
