import GenLean

/-! Frames read one pixel at a time, which the whole-screen functions are compared with. -/

namespace Tests
open GenLean

/-- The digit of pixel (x, y). -/
def digit (frame : Frame) (x y : Nat) : Nat :=
  Nat.mod (Nat.shiftRight frame (Nat.mul 4 (Nat.add (Nat.mul 64 y) x))) 16

/-- Whether `p` holds of every number below `n`. -/
noncomputable def below (n : Nat) (p : Nat → Bool) : Bool :=
  Nat.rec true (fun i rest => p i && rest) n

/-- Whether the frame has colour `expected x y` at every pixel, and nothing below the last row. -/
noncomputable def shows (frame : Frame) (expected : Nat → Nat → Nat) : Bool :=
  Nat.beq (Nat.shiftRight frame 16384) 0 &&
    below 64 fun y => below 64 fun x => Nat.beq (digit frame x y) (expected x y)

/-- A screen with every colour and no symmetry. -/
def noise : Frame := Nat.mod (Nat.pow 3 11000) (Nat.pow 2 16384)

/-- Another. -/
def moreNoise : Frame := Nat.mod (Nat.pow 7 6000) (Nat.pow 2 16384)

/-- About half of the pixels. -/
def speckle : Mask := Nat.land (Nat.pow 5 7500) Mask.all

/-- The mask of the listed pixels. -/
def pixels (points : List (Nat × Nat)) : Mask :=
  points.foldr (fun (x, y) mask => mask ||| 16 ^ (64 * y + x)) 0

-- The comparison notices one wrong pixel in the last place, and a pixel past it.
example : shows (pixels [(63, 63)]) (fun _ _ => 0) = false := by decide +kernel
example : shows (pixels [(0, 64)]) (fun _ _ => 0) = false := by decide +kernel

end Tests
