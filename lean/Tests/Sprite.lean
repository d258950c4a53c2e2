import GenLean.Draw.Sprite
import Tests.Pixels

namespace Tests
open GenLean

example : Picture.ofRows 3 [0x012, 0x000, 0x340] = ⟨3, 3, 0x012_000_340⟩ := by decide +kernel
example : Picture.ofRows 3 [] = ⟨3, 0, 0⟩ := by decide +kernel

/-- Larger than the screen both ways. -/
def poster : Picture := ⟨70, 66, Nat.mod (Nat.pow 3 12000) (Nat.pow 16 (70 * 66))⟩

example : shows (poster.crop 5 1 64 64) (fun x y =>
    digit poster.digits (Nat.sub 4619 (Nat.add (Nat.mul 70 (y.add 1)) (x.add 5))) 0) = true := by
  decide +kernel
example : [(0, 0, 2, 1), (1, 1, 2, 2), (1, 1, 0, 2), (1, 1, 2, 0)].map
    (fun (x, y, width, height) => Picture.crop ⟨3, 3, 0x123_456_789⟩ x y width height) =
    [Mask.ofRows 2 [0x12], Mask.ofRows 2 [0x56, 0x89], 0, 0] := by decide +kernel

def hook : List (Nat × Nat) := [(0, 0), (1, 0), (2, 0), (2, 1)]
def stair : List (Nat × Nat) := [(0, 2), (1, 1)]

example : (below 8 fun x => below 8 fun y =>
    Mask.overlaps (pixels hook) x y (pixels stair) 3 3 ==
      hook.any fun (a, b) => stair.contains (a + x - 3, b + y - 3) && a + x ≥ 3 && b + y ≥ 3) =
    true := by decide +kernel
-- Shapes meet off the screen, and nothing wraps from one row into the next.
example : [Mask.overlaps (Mask.pixel 31 0) 70 70 1 101 70,
    Mask.overlaps 1 101 70 (Mask.pixel 31 0) 70 70,
    Mask.overlaps (Mask.pixel 1 0) 63 0 1 0 1, Mask.overlaps 1 0 1 (Mask.pixel 1 0) 63 0] =
    [true, true, false, false] := by decide +kernel

/-- A T with a white stem, on a transparent 5. -/
def tee : Sprite := (Sprite.ofRows 3 [0x9a9, 0x505]).without 5

/-- The top left 4 x 3 pixels that a sprite leaves on colour 1. -/
def corner (sprite : Sprite) : Frame := (Frame.filled 1).draw sprite &&& 15 * Mask.rect 0 0 4 3

example : corner tee = Mask.ofRows 4 [0x9a91, 0x1011, 0x1111] := by decide +kernel
example : corner (Sprite.ofRows 2 [0x00, 0x05]) = Mask.ofRows 4 [0x0011, 0x0511, 0x1111] := by
  decide +kernel
example : Sprite.ofPicture ⟨3, 2, 0x9a9_505⟩ = Sprite.ofRows 3 [0x9a9, 0x505] := by decide +kernel
example : corner (.solid tee.shape 7) = Mask.ofRows 4 [0x7771, 0x1711, 0x1111] := by decide +kernel
example : corner (tee.recolour 9 0) = Mask.ofRows 4 [0x0a01, 0x1011, 0x1111] := by decide +kernel
example : corner (tee.recolour 5 2) = corner tee := by decide +kernel
example : corner (tee.moveTo 1 1) = Mask.ofRows 4 [0x1111, 0x19a9, 0x1101] := by decide +kernel

example : (Frame.filled 0).draw (tee.shift 1 0 0 0) = Mask.ofRows 2 [0xa9] := by decide +kernel
example : (tee.shift 0 1 0 0).shape = Mask.pixel 1 0 := by decide +kernel
example : (Frame.filled 0).draw (tee.moveTo 62 63) = Mask.move (Mask.ofRows 2 [0x9a]) 62 63 := by
  decide +kernel
example : noise.draw (tee.moveTo 64 0) = noise := by decide +kernel

example : corner (tee.moveTo 62 0).flipX = Mask.ofRows 4 [0xa911, 0x0111, 0x1111] := by
  decide +kernel
example : corner (tee.moveTo 0 62).flipY = Mask.ofRows 4 [0x1011, 0x9a91, 0x1111] := by
  decide +kernel

example : [tee.maskOf 9, tee.maskOf 0, tee.maskOf 5] =
    [pixels [(0, 0), (2, 0)], pixels [(1, 1)], 0] := by decide +kernel
example : [tee.palette, Sprite.palette ⟨0, noise⟩, Sprite.palette ⟨Mask.all, noise⟩] =
    [2 ^ 0 + 2 ^ 9 + 2 ^ 10, 0, 0xffff] := by decide +kernel

end Tests
