import GenLean.Fast
import GenLean.Kit.Rect

/-! Rectangles that move and meet, in a plane that is larger than the screen. -/

namespace GenLean.Kit

/-- Whether a direction is left or right. -/
def Dir.isHorizontal (d : Dir) : Bool := d.casesOn false false true true

namespace Rect

/-- A rectangle's top left point. -/
def corner (r : Rect) : Point := ⟨r.x, r.y⟩

/-- A rectangle's middle point. Of two middle columns or rows, it takes the later. -/
def centre (r : Rect) : Point :=
  ⟨Nat.add r.x (Nat.div r.width 2), Nat.add r.y (Nat.div r.height 2)⟩

/-- The rectangle some steps away in a direction. -/
def moved (r : Rect) (d : Dir) (steps : Nat) : Rect :=
  r.casesOn fun x y width height =>
    (Point.moved ⟨x, y⟩ d steps).force fun p => p.casesOn (⟨·, ·, width, height⟩)

/-- A rectangle with a margin all round. Its corner stops at 0. -/
def grow (r : Rect) (margin : Nat) : Rect :=
  ⟨Nat.sub r.x margin, Nat.sub r.y margin, Nat.add r.width (Nat.mul 2 margin),
    Nat.add r.height (Nat.mul 2 margin)⟩

/-- The pixels of a rectangle of cells, which are squares of side `size`. -/
def scale (r : Rect) (size : Nat) : Rect :=
  r.casesOn fun x y width height =>
    ⟨Nat.mul size x, Nat.mul size y, Nat.mul size width, Nat.mul size height⟩

/-- The rectangle whose corner is at (x, y) on a screen whose top left pixel is at `origin`. -/
def ofScreen (origin : Point) (x y : Int) (width height : Nat) : Rect :=
  ⟨(x + origin.x).toNat, (y + origin.y).toNat, width, height⟩

/-- Whether two rectangles, neither of them empty, share a point. -/
def meets (r other : Rect) : Bool :=
  Nat.blt r.y (Nat.add other.y other.height) && Nat.blt other.y (Nat.add r.y r.height) &&
    Nat.blt r.x (Nat.add other.x other.width) && Nat.blt other.x (Nat.add r.x r.width)

/-- Whether no two of the rectangles meet. -/
def apart : List Rect → Bool
  | [] => true
  | r :: rest => !Fast.any rest r.meets && apart rest

/-- A rectangle's pixels on a screen whose top left pixel is at `origin`. -/
def seenFrom (r : Rect) (origin : Point) : Mask :=
  mask ⟨Nat.sub r.x origin.x, Nat.sub r.y origin.y, Nat.sub r.width (Nat.sub origin.x r.x),
    Nat.sub r.height (Nat.sub origin.y r.y)⟩

end Rect
end GenLean.Kit
