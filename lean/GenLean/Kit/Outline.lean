import GenLean.Kit.Rect

/-! Neighbours and outlines. Nothing wraps from one edge of the screen to another. -/

namespace GenLean

/-- Which pixels are neighbours. -/
inductive Kit.Touch
  /-- The four that share a side. -/
  | sides
  /-- The eight that share a side or a corner. -/
  | corners
deriving DecidableEq, Repr

namespace Mask
open Kit

/-- The pixels that have another to their right. -/
def grow.inner : Mask := rect 0 0 63 64

/-- The pixels to the left and to the right of those of a mask. -/
def grow.beside (mask : Mask) : Mask :=
  Nat.lor (Nat.shiftLeft (Nat.land mask inner) 4) (Nat.land (Nat.shiftRight mask 4) inner)

/-- The mask with all its neighbours on the screen. -/
def grow (mask : Mask) (touch : Touch := .sides) : Mask :=
  let wide := Nat.lor mask (grow.beside mask)
  let source : Mask := touch.casesOn mask wide
  Nat.lor wide (Nat.land all (Nat.lor (Nat.shiftLeft source 256) (Nat.shiftRight source 256)))

/-- The pixels of the screen that are outside a mask and have a neighbour in it. -/
def outerOutline (mask : Mask) (touch : Touch := .sides) : Mask := minus (grow mask touch) mask

/-- The pixels of a mask that have a neighbour outside it, or lie on the edge of the screen. -/
def innerOutline (mask : Mask) (touch : Touch := .sides) : Mask :=
  minus mask (minus (rect 1 1 62 62) (grow (minus all mask) touch))

end Mask

/-- The outermost pixels of a rectangle, without those past the right or the bottom edge. -/
def Kit.Rect.outline (r : Rect) : Mask :=
  Mask.minus r.mask (mask ⟨Nat.succ r.x, Nat.succ r.y, Nat.sub r.width 2, Nat.sub r.height 2⟩)

end GenLean
