import GenLean.Kit.Point

/-! Rectangles of pixels or of cells. -/

namespace GenLean.Kit

/-- A rectangle whose top left corner is (x, y). -/
structure Rect where
  (x y width height : Nat)
deriving DecidableEq

namespace Rect

instance : Repr Rect := ⟨fun r _ => printFields
  [("x", repr r.x), ("y", repr r.y), ("width", repr r.width), ("height", repr r.height)]⟩

/-- Whether a point lies in a rectangle, on the screen or off it. -/
def has (r : Rect) (p : Point) : Bool :=
  Nat.ble r.x p.x && Nat.blt p.x (Nat.add r.x r.width) &&
    Nat.ble r.y p.y && Nat.blt p.y (Nat.add r.y r.height)

/-- The pixels of a rectangle, without those past the right or the bottom edge. -/
def mask (r : Rect) : Mask :=
  let visible (start length : Nat) := Nat.sub length (Nat.sub (Nat.add start length) 64)
  r.casesOn fun x y width height => Mask.rect x y (visible x width) (visible y height)

end Rect
end GenLean.Kit
