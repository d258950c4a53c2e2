import GenLean.Draw.Line

/-!
Discs, without a loop over their pixels.

As for lines, a number is read as *lanes*, here 512 of 32 bits, one for every eighth pixel. Each
lane works out its own pixel's distance from the centre, and eight rounds cover the screen.
-/

namespace GenLean.Mask

/-- The squares of the first `count` multiples of `step`, `gap` bits apart. -/
private def squareRamp (gap step count : Nat) : Nat :=
  Fast.loop count 0 fun i done =>
    Nat.add done (Nat.shiftLeft (Nat.pow (Nat.mul step i) 2) (Nat.mul gap i))

/-- 1 in every lane. -/
private def laneOnes : Nat := comb 32 512

/-- Each lane holds the x of its first pixel. -/
private def laneColumns : Nat := Nat.mul (Nat.mul 8 (Line.ramp 32 8)) (comb 256 64)

/-- Each lane holds its y. -/
private def laneRows : Nat := Nat.mul (Line.ramp 256 64) (comb 32 8)

/-- Each lane holds `(2 * x)² + (2 * y)²` for its first pixel. -/
private def laneSquares : Nat :=
  Nat.add (Nat.mul (squareRamp 32 16 8) (comb 256 64)) (Nat.mul (squareRamp 256 2 64) (comb 32 8))

/-- The pixels (x, y) of the screen with `(2 * x - twiceX)² + (2 * y - twiceY)² ≤ limit`: a disc
measured in half pixels. `twiceX` and `twiceY` must be below 32,768. -/
def discInHalves (twiceX twiceY limit : Nat) : Mask :=
  -- With 2 ^ 31 added, a lane's top bit says that its value is not negative.
  let spare := Nat.sub (Nat.add 0x80000000 (Nat.sub limit (Nat.sub limit 0x7fffffff)))
    (Nat.add (Nat.mul twiceX twiceX) (Nat.mul twiceY twiceY))
  let linear := Nat.mul 4 (Nat.add (Nat.mul laneColumns twiceX) (Nat.mul laneRows twiceY))
  Fast.force (Nat.sub (Nat.add (Nat.mul laneOnes spare) linear) laneSquares) fun first =>
    Fast.loop 8 0 fun x done =>
      let gained := Nat.mul laneOnes (Nat.mul (Nat.mul 4 x) twiceX)
      let lost := Nat.mul (Nat.mul 4 x) (Nat.add (Nat.mul 2 laneColumns) (Nat.mul laneOnes x))
      let inside := Nat.land laneOnes (Nat.shiftRight (Nat.sub (Nat.add first gained) lost) 31)
      Nat.lor done (Nat.shiftLeft inside (Nat.mul 4 x))

/-- The pixels of the screen that are at most `radius` from pixel (x, y). -/
def disc (x y radius : Nat) : Mask :=
  discInHalves (Nat.mul 2 x) (Nat.mul 2 y) (Nat.mul 4 (Nat.mul radius radius))

/-- The pixels of the screen that are at most `radius` from (x + ½, y + ½), where four meet. -/
def discBetween (x y radius : Nat) : Mask :=
  discInHalves (Nat.succ (Nat.mul 2 x)) (Nat.succ (Nat.mul 2 y)) (Nat.mul 4 (Nat.mul radius radius))

end GenLean.Mask
