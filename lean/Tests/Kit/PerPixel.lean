import GenLean.Kit.Point
import Tests.Pixels

/-! Screens built one pixel at a time, and masks to try, for tests that the interpreter runs. -/

namespace Tests
open GenLean Kit

/-- The frame that has colour `colour x y` at each pixel. -/
def frameOf (colour : Nat → Nat → Nat) : Frame :=
  64 |>.fold (init := 0) fun y _ frame =>
    frame ||| (64 |>.fold (init := 0) fun x _ row => row ||| colour x y <<< (4 * x)) <<< (256 * y)

/-- The mask of the pixels that pass a test. -/
def maskWhere (test : Nat → Nat → Bool) : Mask := frameOf fun x y => (test x y).toNat

/-- Whether (x, y) is a pixel of the screen, and the mask has it. -/
def covered (mask : Mask) (x y : Int) : Bool :=
  0 ≤ x && x < 64 && 0 ≤ y && y < 64 && mask.testBit (4 * (64 * y + x)).toNat

/-- The points of a mask, in reading order. -/
def pointsIn (mask : Mask) : List Point :=
  (List.range 4096).filterMap fun i => if mask.testBit (4 * i) then some ⟨i % 64, i / 64⟩ else none

/-- One corridor of 2,080 pixels, which winds from (0, 0) over the whole screen to (0, 63). -/
def winding : Mask :=
  Mask.comb 512 32 * Mask.rect 0 0 64 1 + Mask.comb 1024 16 * (Mask.pixel 63 1 + Mask.pixel 0 3)

/-- Masks that are empty, full, dense and sparse, and that touch where rows would wrap. -/
def sampleMasks : List Mask :=
  [0, Mask.all, speckle, Nat.land speckle (Nat.land noise moreNoise), Mask.rect 5 7 9 3,
    pixels [(0, 0)], pixels [(63, 63)], pixels [(63, 4), (0, 5)], pixels [(9, 1), (2, 60), (3, 61)]]

#guard frameOf (digit noise) == noise && maskWhere (covered speckle · ·) == speckle

end Tests
