import GenLean.Kit.Bar
import Tests.Pixels

/-! Budgets, and bars compared with fractions and with rectangles. -/

namespace Tests.Kit.Bar
open GenLean GenLean.Kit

example : [0, 2, 5, 6].map (Budget.full 5).spend = [⟨5, 5⟩, ⟨3, 5⟩, ⟨0, 5⟩, ⟨0, 5⟩] := by
  decide +kernel
example : [⟨3, 5⟩, ⟨0, 5⟩].map (fun b : Budget => (b.spent, b.isEmpty)) = [(2, false), (5, true)] :=
  by decide +kernel
example : [2, 3, 4].map (Budget.pay ⟨3, 5⟩ · id) = [.ok ⟨1, 5⟩, .lost ⟨0, 5⟩, .lost ⟨0, 5⟩] := by
  decide +kernel
#guard reprStr ((Budget.full 5).spend 2) == "{ left := 3, total := 5 }"

/-- Whether `k` is Python's `round(n / d)`. -/
def isRound (k n d : Nat) : Bool :=
  let error := 2 * (max (k * d) n - min (k * d) n)
  error < d || error == d && k % 2 == 0

/-- Whether `k` is `ceil(n / d)`. -/
def isCeil (k n d : Nat) : Bool := n ≤ k * d && k * d < n + d

def roundsRightly (length : Nat) (budget : Budget) : Bool :=
  let spent rounding := Bar.spentLength ⟨⟨0, 0, length, 1⟩, .left, 1, 2, rounding⟩ budget
  isRound (length - spent .roundRemaining) (length * budget.left) budget.total &&
    isRound (spent .roundSpent) (length * budget.spent) budget.total &&
    isCeil (length - spent .ceilRemaining) (length * budget.left) budget.total &&
    isCeil (spent .ceilSpent) (length * budget.spent) budget.total

-- At a tie on a bar of odd length, it matters which part is rounded.
#guard [1, 5, 42, 64].all fun length => [1, 2, 10, 35, 128].all fun total =>
  (List.range (total + 1)).all fun left => roundsRightly length ⟨left, total⟩
example : (List.range 11).all (roundsRightly 5 ⟨·, 10⟩) = true := by decide +kernel

def bar (grows : Dir) : Bar := { area := ⟨10, 20, 7, 4⟩, grows, colour := 3, spentColour := 12 }

example : Dir.all.map (bar · |>.spentMask 3) =
    [Mask.rect 10 21 7 3, Mask.rect 10 20 7 3, Mask.rect 14 20 3 4, Mask.rect 10 20 3 4] := by
  decide +kernel
example : ∀ d ∈ Dir.all, [0, 99].map (bar d).spentMask = [0, Mask.rect 10 20 7 4] := by
  decide +kernel

example : noise.drawBar (bar .left) ⟨10, 14⟩ =
    (noise.paint (Mask.rect 10 20 5 4) 3).paint (Mask.rect 15 20 2 4) 12 := by decide +kernel
example : noise.drawBarSpent (bar .down) 1 =
    (noise.paint (Mask.rect 10 21 7 3) 3).paint (Mask.rect 10 20 7 1) 12 := by decide +kernel

end Tests.Kit.Bar
