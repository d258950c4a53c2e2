import GenLean.Reference.Model
import GenLean.Fast

/-!
Sets of pixels. Each function works on the whole screen at once, with a few operations on one big
number, where a loop over pixels would cost the kernel a thousand times as much.

`|||` is the union of two masks, `&&&` their intersection, and `0` is the empty mask.
-/

namespace GenLean.Mask

/-- `count` ones, `gap` bits apart. -/
def comb (gap count : Nat) : Nat :=
  Nat.div (Nat.sub (Nat.shiftLeft 1 (Nat.mul gap count)) 1) (Nat.sub (Nat.shiftLeft 1 gap) 1)

/-- The position of the lowest bit of pixel (x, y). -/
def offset (x y : Nat) : Nat := Nat.add (Nat.mul 4 x) (Nat.mul 256 y)

/-- Moves a mask or a frame right by `x` and down by `y`. What passes the right edge wraps into
the next row, so use `shift` for things that may leave the screen. -/
def move (mask : Mask) (x y : Nat) : Mask := Nat.shiftLeft mask (offset x y)

/-- The single pixel (x, y), for `x` below 64. -/
def pixel (x y : Nat) : Mask := move 1 x y

/-- The rectangle whose top left corner is (x, y). It must fit within the screen's width. -/
def rect (x y width height : Nat) : Mask := move (Nat.mul (comb 4 width) (comb 256 height)) x y

/-- Whether the mask covers pixel (x, y). It covers no pixel with `x` above 63. -/
def has (mask : Mask) (x y : Nat) : Bool :=
  Nat.ble x 63 && Nat.beq (Nat.land (Nat.shiftRight mask (offset x y)) 1) 1

/-- The pixels of `mask` that are not in `other`. -/
def minus (mask other : Mask) : Mask := Nat.xor mask (Nat.land mask other)

/-- Whether two masks share a pixel. -/
def meets (mask other : Mask) : Bool := Nat.ble 1 (Nat.land mask other)

/-- Whether every pixel of `mask` is in `other`. -/
def within (mask other : Mask) : Bool := Nat.beq (Nat.land mask other) mask

/-- Every bit of `width` whole columns from column `x`. -/
def columnBits (x width : Nat) : Nat := Nat.mul (rect x 0 width 64) 15

/-- Moves a mask or a frame so that its point (fromX, fromY) lands on (toX, toY), and drops what
leaves the screen. -/
def shift (mask : Mask) (fromX fromY toX toY : Nat) : Mask :=
  let left := Nat.sub fromX toX
  let right := Nat.sub toX fromX
  let staying := Nat.land mask (columnBits left (Nat.sub 64 (Nat.add left right)))
  Nat.land (Nat.shiftRight (move staying toX toY) (offset fromX fromY)) (Nat.mul all 15)

/-- Exchanges neighbouring blocks of `size` bits, all over the screen. -/
def swapBlocks (size bits : Nat) : Nat :=
  let low := Nat.div (Nat.mul all 15) (Nat.succ (Nat.shiftLeft 1 size))
  Nat.lor (Nat.shiftLeft (Nat.land bits low) size) (Nat.land (Nat.shiftRight bits size) low)

/-- Turns a mask or a frame over, left to right: column x goes to `63 - x`. -/
def flipX (mask : Mask) : Mask :=
  swapBlocks 4 <| swapBlocks 8 <| swapBlocks 16 <| swapBlocks 32 <| swapBlocks 64 <|
    swapBlocks 128 mask

/-- Turns a mask or a frame upside down: row y goes to `63 - y`. -/
def flipY (mask : Mask) : Mask :=
  swapBlocks 256 <| swapBlocks 512 <| swapBlocks 1024 <| swapBlocks 2048 <| swapBlocks 4096 <|
    swapBlocks 8192 mask

/-- Reflects a mask or a frame in column `x`, and drops what leaves the screen. -/
def mirrorX (mask : Mask) (x : Nat) : Mask := shift (flipX mask) 63 0 (Nat.mul 2 x) 0

/-- Reflects a mask or a frame in row `y`, and drops what leaves the screen. -/
def mirrorY (mask : Mask) (y : Nat) : Mask := shift (flipY mask) 0 63 0 (Nat.mul 2 y)

/-- Builds a mask or a frame at the top left from a picture: one hexadecimal digit a pixel, as in
`ofRows 3 [0x111, 0x001]`. -/
def ofRows (width : Nat) (rows : List Nat) : Mask :=
  flipX (move (Fast.fold rows 0 fun row below => Nat.lor row (move below 0 1)) (Nat.sub 64 width) 0)

/-- Sends pixel (x, y) of a mask or a frame to (factor * x, factor * y), and drops what would
land off the screen. It loops over rows and columns, so it suits level data more than every step. -/
def spread (mask : Mask) (factor : Nat) : Mask :=
  -- Evaluated, a mask that another step has spread is recognised.
  Fast.force mask fun mask =>
    let count := Nat.succ (Nat.div 63 factor)
    let wide := Fast.loop count 0 fun x done =>
      Nat.lor done (move (Nat.land mask (columnBits x 1)) (Nat.mul x (Nat.pred factor)) 0)
    Fast.loop count 0 fun y done =>
      Nat.lor done (move (Nat.land wide (Nat.mul (rect 0 y 64 1) 15)) 0 (Nat.mul y (Nat.pred factor)))

/-- Makes each pixel of a mask or a frame a square of side `factor`. The result must fit. -/
def scale (mask : Mask) (factor : Nat) : Mask :=
  Nat.mul (spread mask factor) (rect 0 0 factor factor)

end GenLean.Mask
