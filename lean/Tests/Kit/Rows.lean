import GenLean.Kit.Lemmas.Rows
import Tests.Pixels

/-! Nudges and rows, against their pixels one by one. -/

namespace Tests.Kit.Rows
open GenLean GenLean.Kit

example : Dir.all.map (Mask.nudge (pixels [(3, 2)] * 9)) =
    [(3, 1), (3, 3), (2, 2), (4, 2)].map (pixels [·] * 9) := by decide +kernel

-- Only the top edge drops a pixel.
example : [Mask.nudge (pixels [(5, 0)]) .up, Mask.nudge (pixels [(5, 63)]) .down,
    Mask.nudge (pixels [(0, 2)]) .left, Mask.nudge (pixels [(63, 2)]) .right] =
    [0, pixels [(5, 64)], pixels [(63, 1)], pixels [(0, 3)]] := by decide +kernel

/-- A cross round (3, 3), with a pixel beyond a gap on its right. -/
def cross : Mask := Mask.rect 1 3 5 1 ||| Mask.rect 3 2 1 3 ||| pixels [(7, 3)]

-- The seed at (6, 3) is not on the ground, and starts no row.
example : Dir.all.map (cross.rowsFrom (pixels [(3, 3), (6, 3)])) =
    [Mask.rect 3 2 1 2, Mask.rect 3 3 1 2, Mask.rect 1 3 3 1, Mask.rect 3 3 3 1] := by
  decide +kernel

example : Mask.all.rowsFrom (Mask.rect 0 0 64 1) .down = Mask.all := by decide +kernel

end Tests.Kit.Rows
