import GenLean.Draw.Line
import Tests.Pixels

namespace Tests
open GenLean

/-- Bresenham's algorithm as it is usually written, a pixel at a time. -/
def bresenham (fromX fromY toX toY : Int) : Mask :=
  walk 64 fromX fromY (width - height)
where
  width : Int := (toX - fromX).natAbs
  height : Int := (toY - fromY).natAbs
  walk : Nat → Int → Int → Int → Mask
    | 0, _, _, _ => 0
    | fuel + 1, x, y, error =>
      Mask.pixel x.toNat y.toNat ||| if x = toX ∧ y = toY then 0 else
        let across : Int := if 2 * error > -height then 1 else 0
        let down : Int := if 2 * error < width then 1 else 0
        walk fuel (x + across * (toX - x).sign) (y + down * (toY - y).sign)
          (error - across * height + down * width)

def lineAgrees (fromX fromY toX toY : Nat) : Bool :=
  Mask.line fromX fromY toX toY == bresenham fromX fromY toX toY

example : Mask.line 0 0 2 1 = Mask.ofRows 3 [0x110, 0x001] := by decide +kernel
example : Mask.line 2 1 0 0 = Mask.ofRows 3 [0x100, 0x011] := by decide +kernel
example : Mask.line 63 63 63 63 = pixels [(63, 63)] := by decide +kernel
example : (below 7 fun x => below 7 fun y => lineAgrees 3 3 x y) = true := by decide +kernel
example : (lineAgrees 0 0 63 63 && lineAgrees 63 0 0 62 && lineAgrees 1 63 0 0) = true := by
  decide +kernel

-- Every slope and length in every direction, which is too many lines for the kernel.
#guard [(0, 0), (63, 0), (0, 63), (63, 63)].all fun (x, y) =>
  (List.range 4096).all fun i => lineAgrees x y (i % 64) (i / 64)

end Tests
