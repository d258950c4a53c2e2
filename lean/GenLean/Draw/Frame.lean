import GenLean.Draw.Mask

/-! Reading and painting frames. Painting takes the frame first, so it chains with `|>.`. -/

namespace GenLean.Frame

/-- The screen of one colour. -/
def filled (colour : Nat) : Frame := Nat.mul Mask.all colour

/-- The colour of pixel (x, y). -/
def get (frame : Frame) (x y : Nat) : Nat := Nat.land (Nat.shiftRight frame (Mask.offset x y)) 15

/-- The pixels that have a colour. -/
def maskOf (frame : Frame) (colour : Nat) : Mask :=
  let differs := Nat.xor frame (filled colour)
  let halves := Nat.lor differs (Nat.shiftRight differs 2)
  Mask.minus Mask.all (Nat.lor halves (Nat.shiftRight halves 1))

/-- Gives the pixels of a mask one colour. -/
def paint (frame : Frame) (mask : Mask) (colour : Nat) : Frame :=
  Nat.xor (Nat.lor frame (Nat.mul mask 15)) (Nat.mul mask (Nat.sub 15 colour))

/-- Copies the pixels of a mask from `source`. -/
def blit (frame : Frame) (mask : Mask) (source : Frame) : Frame :=
  Nat.xor frame (Nat.land (Nat.xor frame source) (Nat.mul mask 15))

end GenLean.Frame
