import GenLean.Kit.Objects
import Tests.Kit.PerPixel

/-! Points, bounds, floods, pieces and objects. -/

namespace Tests.Objects
open GenLean Kit

#guard sampleMasks.all fun mask =>
  mask.points == pointsIn mask && mask.firstPoint == (pointsIn mask).head?

def plainBounds (mask : Mask) : Rect :=
  let span (values : List Nat) :=
    (values.min?.getD 0, (values.max?.map (· + 1)).getD 0 - values.min?.getD 0)
  let (x, width) := span ((pointsIn mask).map (·.x))
  let (y, height) := span ((pointsIn mask).map (·.y))
  ⟨x, y, width, height⟩

#guard sampleMasks.all fun mask => mask.bounds == plainBounds mask
#guard (List.range 64).all fun i =>
  (Mask.pixel i (63 - i)).bounds == ⟨i, 63 - i, 1, 1⟩ &&
    (Mask.pixel i 0 ||| Mask.pixel 0 i).bounds == ⟨0, 0, i + 1, i + 1⟩

/-- The pieces of a mask, by a search from one pixel to the next. -/
def plainPieces (mask : Mask) (touch : Touch) : List Mask := Id.run do
  let mut left := mask
  let mut found := #[]
  for first in pointsIn mask do
    let before := left
    let mut stack : List (Int × Int) := [(first.x, first.y)]
    repeat
      let (x, y) :: rest := stack | break
      stack := rest
      if covered left x y then
        left := left - Mask.pixel x.toNat y.toNat
        stack := [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)] ++ stack
        if touch = .corners then
          stack := [(x - 1, y - 1), (x + 1, y - 1), (x - 1, y + 1), (x + 1, y + 1)] ++ stack
    if left != before then found := found.push (before - left)
  return found.toList

#guard (winding :: sampleMasks).all fun mask => [Touch.sides, .corners].all fun touch =>
  let pieces := plainPieces mask touch
  let seeds := Mask.rect 0 4 64 1
  mask.pieces touch == pieces &&
    mask.flood seeds touch == Fast.union (pieces.filter (Mask.meets · seeds)) id

-- The kernel follows the longest of corridors, and a seed beside the ground does not spread.
example : [winding.flood 1, winding.flood (Mask.pixel 0 1)] = [winding, 0] := by decide +kernel
example : (pixels [(0, 1), (63, 0), (63, 63)]).points = [⟨63, 0⟩, ⟨0, 1⟩, ⟨63, 63⟩] := by
  decide +kernel
-- It stops at a part that takes nothing.
example : Mask.takeApart 0x111 (fun _ => 0x1010) = [0x010] := by decide +kernel

def screen : Frame := Mask.move (Mask.ofRows 5 [0x00909, 0x99900, 0x00890]) 59 2

example : (screen.objectsOf 9).map (·.box) = [⟨59, 2, 3, 2⟩, ⟨63, 2, 1, 1⟩, ⟨62, 4, 1, 1⟩] := by
  decide +kernel
example : (screen.objectsOf 9 .corners).map (fun object => (object.corner, object.shape)) =
    [(⟨59, 2⟩, Mask.ofRows 4 [0x0010, 0x1110, 0x0001]), (⟨63, 2⟩, 1)] := by decide +kernel
example : (Mask.objects (screen.maskOf 8 ||| screen.maskOf 9)).map (·.sprite screen) =
    [(Sprite.ofRows 4 [0x0090, 0x9990, 0x0089]).without 0, .solid 1 9] := by decide +kernel

end Tests.Objects
