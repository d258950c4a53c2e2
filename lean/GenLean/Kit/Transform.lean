import GenLean.Draw.Sprite

/-!
Quarter turns, flips and scaling within a box at the top left of the screen.

The engine turns a sprite first, then flips it, then scales it, and keeps its top left corner still.
-/

namespace GenLean
namespace Mask

/-- Exchanges the top right and bottom left quarters of every square of side `2 * half`. -/
@[inline] private def swapQuarters (half : Nat) (mask : Mask) : Mask :=
  let gap := Nat.mul 252 half
  let count := Nat.div 32 half
  let square := Nat.mul (rect half 0 half half) 15
  let topRight := Nat.mul (Nat.mul square (comb (Nat.mul 8 half) count))
    (comb (Nat.mul 512 half) count)
  let differs := Nat.land (Nat.xor mask (Nat.shiftRight mask gap)) topRight
  Nat.xor mask (Nat.xor differs (Nat.shiftLeft differs gap))

/-- Exchanges the rows and the columns of a mask or a frame: (x, y) goes to (y, x). -/
def transpose (mask : Mask) : Mask :=
  swapQuarters 1 <| swapQuarters 2 <| swapQuarters 4 <| swapQuarters 8 <| swapQuarters 16 <|
    swapQuarters 32 mask

/-- Turns the first `width` columns of a mask or a frame over, left to right, and drops the rest. -/
def flipXIn (mask : Mask) (width : Nat) : Mask := shift (flipX mask) 64 0 width 0

/-- Turns the first `height` rows of a mask or a frame upside down, and drops the rest. -/
def flipYIn (mask : Mask) (height : Nat) : Mask :=
  Nat.shiftRight (flipY mask) (offset 0 (Nat.sub 64 height))

/-- Turns the `width` by `height` box at the top left of a mask or a frame clockwise, and drops the
rest. After an odd number of quarters the box is `height` by `width`. -/
def turn (mask : Mask) (width height quarters : Nat) : Mask :=
  let boxed := Nat.land mask (Nat.mul (rect 0 0 width height) 15)
  match Nat.mod quarters 4 with
  | 0 => boxed
  | 1 => transpose (flipYIn boxed height)
  | 2 => flipXIn (flipYIn boxed height) width
  | _ => flipYIn (transpose boxed) width

/-- Only the remainder of the quarters by four matters. -/
@[simp] theorem turn_mod_four (mask : Mask) (width height quarters : Nat) :
    turn mask width height (quarters % 4) = turn mask width height quarters := by
  rw [turn, turn, show Nat.mod (quarters % 4) 4 = Nat.mod quarters 4 from Nat.mod_mod _ _]

@[simp] theorem turn_add_four (mask : Mask) (width height quarters : Nat) :
    turn mask width height (quarters + 4) = turn mask width height quarters := by
  rw [← turn_mod_four, Nat.add_mod_right, turn_mod_four]

end Mask

namespace Sprite

/-- Turns the `width` by `height` box at the top left of a sprite clockwise. -/
def turn (sprite : Sprite) (width height quarters : Nat) : Sprite :=
  ⟨Mask.turn sprite.shape width height quarters, Mask.turn sprite.colours width height quarters⟩

/-- Turns the first `width` columns of a sprite over, left to right. -/
def flipXIn (sprite : Sprite) (width : Nat) : Sprite :=
  ⟨Mask.flipXIn sprite.shape width, Mask.flipXIn sprite.colours width⟩

/-- Turns the first `height` rows of a sprite upside down. -/
def flipYIn (sprite : Sprite) (height : Nat) : Sprite :=
  ⟨Mask.flipYIn sprite.shape height, Mask.flipYIn sprite.colours height⟩

/-- Makes each pixel of a sprite a square of side `factor`. The result must fit the screen. -/
def scale (sprite : Sprite) (factor : Nat) : Sprite :=
  ⟨Mask.scale sprite.shape factor,
    Mask.scale (Nat.land sprite.colours (Nat.mul sprite.shape 15)) factor⟩

end Sprite
end GenLean
