import GenLean.Draw.Frame

/-!
Pictures, sprites and the overlap of shapes.

A sprite is built at the top left of the screen, placed with `moveTo` or `shift`, and drawn with
`Frame.draw`: `background.draw (key.moveTo x y)`.
-/

namespace GenLean

/-- A rectangle of colours, which may be larger than the screen. Its hexadecimal digits are the
pixels in reading order, so a small one is one numeral: `⟨3, 2, 0x999_090⟩`. -/
structure Picture where
  (width height digits : Nat)
deriving DecidableEq, Repr

/-- Builds a picture from its rows, one hexadecimal digit a pixel. -/
def Picture.ofRows (width : Nat) (rows : List Nat) : Picture :=
  ⟨width, Fast.length rows,
    Fast.foldl rows 0 fun above row => Nat.lor (Nat.shiftLeft above (Nat.mul 4 width)) row⟩

/-- Copies a rectangle of a picture to the top left of a frame. The rectangle, whose top left corner
is (x, y), must lie within the picture and be no larger than the screen. -/
def Picture.crop (picture : Picture) (x y width height : Nat) : Frame :=
  let after := Nat.sub picture.width (Nat.add x width)
  let below := Nat.sub picture.height (Nat.succ y)
  let ones := Nat.pred (Nat.shiftLeft 1 (Nat.mul 4 width))
  let backwards := Fast.loop height 0 fun row done =>
    let rowEnd := Nat.mul 4 (Nat.add after (Nat.mul picture.width (Nat.sub below row)))
    Nat.lor done
      (Nat.shiftLeft (Nat.land (Nat.shiftRight picture.digits rowEnd) ones) (Nat.mul 256 row))
  Mask.flipX (Mask.move backwards (Nat.sub 64 width) 0)

/-- Whether two shapes share a pixel when one is moved to (x, y) and the other to
(otherX, otherY), on the screen or off it. Each must lie within the first 32 columns. -/
def Mask.overlaps (shape : Mask) (x y : Nat) (other : Mask) (otherX otherY : Nat) : Bool :=
  let right := Nat.sub x otherX
  let left := Nat.sub otherX x
  Nat.ble (Nat.add left right) 31 &&
    Mask.meets (Mask.move shape right (Nat.sub y otherY)) (Mask.move other left (Nat.sub otherY y))

/-- Coloured pixels, with everything else transparent. -/
structure Sprite where
  /-- The pixels that are drawn. -/
  shape : Mask
  /-- Their colours. Pixels outside `shape` do not matter. -/
  colours : Frame
deriving DecidableEq, Repr

/-- Draws a sprite where it stands. -/
def Frame.draw (frame : Frame) (sprite : Sprite) : Frame :=
  Frame.blit frame sprite.shape sprite.colours

namespace Sprite

/-- A shape in one colour. -/
def solid (shape : Mask) (colour : Nat) : Sprite := ⟨shape, Nat.mul shape colour⟩

/-- The pixels of a sprite that have a colour. -/
def maskOf (sprite : Sprite) (colour : Nat) : Mask :=
  Nat.land sprite.shape (Frame.maskOf sprite.colours colour)

/-- Makes one colour transparent. -/
def without (sprite : Sprite) (colour : Nat) : Sprite :=
  ⟨Mask.minus sprite.shape (Frame.maskOf sprite.colours colour), sprite.colours⟩

/-- Builds a sprite at the top left from a picture no larger than the screen. It is opaque: follow
it with `without` to make a colour transparent. -/
def ofPicture (picture : Picture) : Sprite :=
  ⟨Mask.rect 0 0 picture.width picture.height, picture.crop 0 0 picture.width picture.height⟩

/-- Builds an opaque sprite at the top left from its rows, one hexadecimal digit a pixel. A T of
colour 9 is `(ofRows 3 [0x999, 0x090]).without 0`. -/
def ofRows (width : Nat) (rows : List Nat) : Sprite :=
  ⟨Mask.rect 0 0 width (Fast.length rows), Mask.ofRows width rows⟩

/-- Moves a sprite so that its point (fromX, fromY) lands on (toX, toY), and drops what leaves the
screen. -/
def shift (sprite : Sprite) (fromX fromY toX toY : Nat) : Sprite :=
  ⟨Mask.shift sprite.shape fromX fromY toX toY, Mask.shift sprite.colours fromX fromY toX toY⟩

/-- Moves a sprite from the top left to (x, y), and drops what leaves the screen. -/
def moveTo (sprite : Sprite) (x y : Nat) : Sprite := sprite.shift 0 0 x y

/-- Reflects a sprite in the middle of the screen, left to right. -/
def flipX (sprite : Sprite) : Sprite := ⟨Mask.flipX sprite.shape, Mask.flipX sprite.colours⟩

/-- Reflects a sprite in the middle of the screen, top to bottom. -/
def flipY (sprite : Sprite) : Sprite := ⟨Mask.flipY sprite.shape, Mask.flipY sprite.colours⟩

/-- Replaces one colour by another. -/
def recolour (sprite : Sprite) (old new : Nat) : Sprite :=
  ⟨sprite.shape, Frame.paint sprite.colours (sprite.maskOf old) new⟩

/-- The set of a sprite's colours: bit c says whether some pixel has colour c. -/
def palette (sprite : Sprite) : Nat :=
  Fast.loop 16 0 fun colour found =>
    cond (Nat.beq (sprite.maskOf colour) 0) found (Nat.lor found (Nat.shiftLeft 1 colour))

end Sprite
end GenLean
