import GenLean.Regions

/-! Clicks that hit, miss, fall on an overlap and lie off the screen. -/

namespace Tests.Regions
open GenLean

/-- The second overlaps the first, and the third hangs below the screen. -/
def regions : List (Mask × Nat) :=
  [(Mask.rect 0 0 4 4, 1), (Mask.rect 2 2 4 4, 2), (Mask.rect 60 62 4 4, 3)]

example : [(0, 0), (3, 3), (4, 3), (5, 5), (63, 63)].map (fun (x, y) => regionAt regions x y) =
    [some 1, some 1, some 2, some 2, some 3] := by decide +kernel

example : regionAt regions 4 0 = none ∧ regionAt regions 6 5 = none := by decide +kernel

-- Pixel (64, 0) does not wrap round to (0, 1).
example : regionAt regions 64 0 = none := by decide +kernel

example : onRegions regions 5 5 0 (· + 10) = 12 ∧ onRegions regions 9 9 0 (· + 10) = 0 := by
  decide +kernel

#guard onRegions regions 3 3 0 (· + 10) == 11 && regionAt regions 64 0 == none

end Tests.Regions
