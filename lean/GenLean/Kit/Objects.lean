import GenLean.Draw.Sprite
import GenLean.Kit.Bounds
import GenLean.Kit.Flood

/-! The things on a level's first screen, found as connected pieces. -/

namespace GenLean
open Kit

/-- A connected piece of a screen. -/
structure Kit.Object where
  /-- Its pixels, where they are. -/
  mask : Mask
  /-- The smallest rectangle that holds them. -/
  box : Rect
deriving DecidableEq, Repr

namespace Kit.Object

/-- The top left corner of an object's box. -/
def corner (object : Object) : Point := ⟨object.box.x, object.box.y⟩

/-- An object's pixels, moved to the top left. -/
def shape (object : Object) : Mask :=
  Nat.shiftRight object.mask (Mask.offset object.box.x object.box.y)

/-- An object in the colours that it has on a screen, moved to the top left. -/
def sprite (object : Object) (screen : Frame) : Sprite :=
  ⟨object.shape, Nat.land (Nat.mul object.shape 15)
    (Nat.shiftRight screen (Mask.offset object.box.x object.box.y))⟩

end Kit.Object

/-- The connected pieces of a mask with their boxes, in the reading order of their first pixels. -/
def Mask.objects (mask : Mask) (touch : Touch := .sides) : List Object :=
  Fast.map (Mask.pieces mask touch) fun piece => ⟨piece, Mask.bounds piece⟩

/-- The objects of one colour, in the reading order of their first pixels. -/
def Frame.objectsOf (screen : Frame) (colour : Nat) (touch : Touch := .sides) : List Object :=
  Mask.objects (screen.maskOf colour) touch

end GenLean
