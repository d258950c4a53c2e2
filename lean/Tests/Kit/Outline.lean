import GenLean.Kit.Outline
import Tests.Kit.PerPixel

namespace Tests.Outline
open GenLean Kit

def offsets : Touch → List (Int × Int)
  | .sides => [(0, -1), (-1, 0), (1, 0), (0, 1)]
  | .corners => [(0, -1), (-1, 0), (1, 0), (0, 1), (-1, -1), (1, -1), (-1, 1), (1, 1)]

/-- The pixels on one side of a mask's boundary that have a neighbour on the other. -/
def boundary (mask : Mask) (touch : Touch) (inside : Bool) : Mask :=
  maskWhere fun x y => covered mask x y == inside &&
    (offsets touch).any fun (dx, dy) => covered mask (x + dx) (y + dy) != inside

#guard [0, Mask.all, speckle, Mask.minus Mask.all (speckle &&& noise),
    pixels [(63, 4), (0, 63)]].all fun mask => [Touch.sides, .corners].all fun touch =>
    let outer := boundary mask touch false
    mask.innerOutline touch == boundary mask touch true && mask.outerOutline touch == outer &&
      mask.grow touch == mask ||| outer

#guard [⟨0, 0, 64, 64⟩, ⟨3, 4, 5, 6⟩, ⟨3, 4, 1, 6⟩, ⟨3, 4, 2, 2⟩, ⟨3, 4, 0, 6⟩, ⟨60, 61, 9, 9⟩,
    ⟨63, 2, 5, 5⟩, ⟨64, 2, 5, 5⟩].all fun (r : Rect) =>
  r.outline == maskWhere fun x y => r.has ⟨x, y⟩ &&
    (x == r.x || y == r.y || x + 1 == r.x + r.width || y + 1 == r.y + r.height)

example : [(Mask.rect 2 2 4 3).innerOutline, (Mask.rect 3 3 2 1).outerOutline .corners] =
    [Rect.outline ⟨2, 2, 4, 3⟩, Rect.outline ⟨2, 2, 4, 3⟩] := by decide +kernel

end Tests.Outline
