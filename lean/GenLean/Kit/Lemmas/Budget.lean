import GenLean.Kit.Budget

/-! Budgets in plain arithmetic, for proofs. -/

namespace GenLean.Kit.Budget
variable (budget : Budget) (cost total : Nat)

@[simp, grind =] theorem left_full : (full total).left = total := rfl

@[simp, grind =] theorem total_full : (full total).total = total := rfl

@[simp, grind =] theorem spent_eq : budget.spent = budget.total - budget.left := rfl

@[simp, grind =] theorem isEmpty_iff : budget.isEmpty = true ↔ budget.left = 0 :=
  ⟨Nat.eq_of_beq_eq_true, fun none => (congrArg (Nat.beq · 0) none :)⟩

@[simp, grind =] theorem spend_eq : budget.spend cost = ⟨budget.left - cost, budget.total⟩ := rfl

theorem spend_comm (other : Nat) :
    (budget.spend cost).spend other = (budget.spend other).spend cost :=
  congrArg (mk · budget.total) (Nat.sub_right_comm ..)

end GenLean.Kit.Budget
