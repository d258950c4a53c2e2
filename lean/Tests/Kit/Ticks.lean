import GenLean.Kit.Ticks

/-! The interpreter has other code for `runTicks` than the kernel, so both run it. -/

namespace Tests.Ticks
open GenLean Kit

def fall (y : Nat) : Option Nat := if y < 5 then some (y + 1) else none

def sink (ys : List Nat) : List Nat := ys.map fun y => min (y + 1) 5

def ticksAgree : Bool :=
  [0, 3, 4, 1000].map (runTicks · fall 2) == [none, none, some 5, some 5] &&
  [0, 1].map (runTicks · fall 9) == [none, some 9] &&
  [4, 5].map (settle · sink [1, 4]) == [none, some [5, 5]] &&
  settle 50 not true == none

example : ticksAgree = true := by decide +kernel
#guard ticksAgree

-- The engine allows about 1,000 ticks in a step.
example : settle 1001 Nat.pred 1000 = some 0 := by decide +kernel
-- A long run needs no stack.
#guard settle 300001 Nat.pred 300000 == some 0

end Tests.Ticks
