import GenLean.Draw.Sprite

/-! One picture in many places, for the price of one. -/

namespace GenLean

/-- A copy of a sprite with its top left at each pixel of a mask. The copies must fit the screen,
and must not overlap. -/
def Sprite.stamp (sprite : Sprite) (corners : Mask) : Sprite :=
  sprite.casesOn fun shape colours =>
    ⟨Nat.mul corners shape, Nat.mul corners (Nat.land colours (Nat.mul shape 15))⟩

/-- The pixels of a frame whose colour is not 0. -/
def Frame.support (frame : Frame) : Mask := Mask.minus Mask.all (frame.maskOf 0)

end GenLean
