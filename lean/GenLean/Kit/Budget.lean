import GenLean.Reference.Basics
import GenLean.Fast
import GenLean.Kit.Operators
import GenLean.Kit.Print

/-! The moves, energy or time that an attempt may use. -/

namespace GenLean.Kit

/-- What is left of a budget, and what there was at first. It belongs in the world. -/
structure Budget where
  (left total : Nat)
deriving DecidableEq

namespace Budget

instance : Repr Budget := ⟨fun b _ => printFields [("left", repr b.left), ("total", repr b.total)]⟩

/-- A budget of which nothing is spent. -/
def full (total : Nat) : Budget := ⟨total, total⟩

/-- How much is spent. -/
def spent (budget : Budget) : Nat := Nat.sub budget.total budget.left

/-- Whether nothing is left. -/
def isEmpty (budget : Budget) : Bool := Nat.beq budget.left 0

/-- Takes a cost from a budget, or all that is left if that is less. -/
def spend (budget : Budget) (cost : Nat) : Budget :=
  budget.casesOn fun left total => Fast.force (Nat.sub left cost) fun left => ⟨left, total⟩

/-- Spends a cost, and loses the game if nothing is left. `world` puts the new budget in its place,
as in `w.budget.pay 1 fun budget => { w with budget }`. -/
@[inline] def pay {W : Type} (budget : Budget) (cost : Nat) (world : Budget → W) : Res W :=
  budget.casesOn fun left total => Fast.force (Nat.sub left cost) fun left =>
    (Nat.beq left 0).casesOn (.ok (world ⟨left, total⟩)) (.lost (world ⟨left, total⟩))

/-- As `pay`, but a move that `isWon` clears the level, even if it is the last. -/
@[inline] def winOrPay {W : Type} (budget : Budget) (isWon : Bool) (cost : Nat)
    (world : Budget → W) : Res W :=
  isWon.casesOn (budget.pay cost world) (.won (world (budget.spend cost)))

end Budget
end GenLean.Kit
