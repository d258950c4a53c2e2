import GenLean.Draw.Mask

/-!
Straight lines, without a loop over their pixels.

A pixel is on a line when it lies between the ends and within half a pixel of the exact line. That
is a test of a linear function of x and y, so it is made on many pixels at once: a number is read
as 1,024 *lanes* of 16 bits, one for every fourth pixel, and four rounds cover the screen.
-/

namespace GenLean.Mask
namespace Line

/-- 1 in every lane. -/
def ones : Nat := comb 16 1024

/-- The numbers 0 to `count - 1`, `gap` bits apart. -/
def ramp (gap count : Nat) : Nat :=
  Nat.div (Nat.sub (Nat.shiftLeft count (Nat.mul gap count)) (Nat.shiftLeft (comb gap count) gap))
    (Nat.pred (Nat.shiftLeft 1 gap))

/-- Each lane holds the x of its first pixel. -/
def columns : Nat := Nat.mul (Nat.mul 4 (ramp 16 16)) (comb 256 64)

/-- Each lane holds its y. -/
def rows : Nat := Nat.mul (ramp 256 64) (comb 16 16)

/-- How far each lane's coordinate is past `start`, in the direction of `stop`. It is 64 too large,
so that no lane is negative. -/
def progress (coordinates start stop : Nat) : Nat :=
  cond (Nat.ble start stop) (Nat.add coordinates (Nat.mul ones (Nat.sub 64 start)))
    (Nat.sub (Nat.mul ones (Nat.add 64 start)) coordinates)

/-- 1 in each lane that is nearest to a line which goes `short` aside for every `long` along:
those with `0 ≤ long + 2 * (long * aside - short * along) < 2 * long`. -/
def nearest (long short along aside : Nat) : Nat :=
  -- With 0x8000 added, a lane's top bit says that its value is not negative.
  let error := Nat.sub
    (Nat.add (Nat.mul aside (Nat.mul 2 long))
      (Nat.mul ones (Nat.sub (Nat.add 0x8000 long) (Nat.mul 128 (Nat.sub long short)))))
    (Nat.mul along (Nat.mul 2 short))
  Nat.land ones (Nat.shiftRight (Nat.xor error (Nat.sub error (Nat.mul ones (Nat.mul 2 long)))) 15)

end Line

/-- Bresenham's line between two pixels of the screen, both included. Where it passes midway
between two pixels it takes the one nearer to its start, so the direction matters. -/
def line (fromX fromY toX toY : Nat) : Mask :=
  let width := Nat.add (Nat.sub fromX toX) (Nat.sub toX fromX)
  let height := Nat.add (Nat.sub fromY toY) (Nat.sub toY fromY)
  let box := rect (Nat.sub fromX (Nat.sub fromX toX)) (Nat.sub fromY (Nat.sub fromY toY))
    (Nat.succ width) (Nat.succ height)
  let down := Line.progress Line.rows fromY toY
  cond (Nat.beq (Nat.mul width height) 0) box <| Nat.land box <| Fast.loop 4 0 fun x done =>
    let across := Line.progress (Nat.add Line.columns (Nat.mul Line.ones x)) fromX toX
    let found := cond (Nat.ble height width) (Line.nearest width height across down)
      (Line.nearest height width down across)
    Nat.lor done (Nat.shiftLeft found (Nat.mul 4 x))

end GenLean.Mask
