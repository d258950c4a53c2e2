import GenLean.Kit.Force
import GenLean.Kit.Point
import GenLean.Kit.Ticks

/-! From a mask back to its points, in reading order: by rows, and from the left in each. -/

namespace GenLean.Mask
open Kit

/-- The first pixel of a mask, as a mask. That of the empty mask is empty. -/
def firstPixel (mask : Mask) : Mask := minus mask (Nat.sub mask 1)

/-- The lowest bit of the first pixel of each row. -/
private def rowStarts : Nat := comb 256 64

/-- The lowest bit of every other pixel of the first row. -/
private def evenColumns : Nat := comb 8 32

/-- Where the one pixel of a mask is. The kernel is slow at `Nat.log2`, so this counts the rows and
the columns before the pixel: modulo 255, a number is the sum of its bytes. -/
def firstPixel.point (single : Mask) : Point :=
  let above := Nat.shiftRight (Nat.sub single 1) 255
  Fast.force (Nat.mod (Nat.land above rowStarts) 255) fun y =>
    let before := Nat.sub (Nat.shiftRight single (Nat.mul 256 y)) 1
    let pairs :=
      Nat.add (Nat.land before evenColumns) (Nat.land (Nat.shiftRight before 4) evenColumns)
    Fast.force (Nat.mod pairs 255) fun x => ⟨x, y⟩

/-- The first point of a mask, if it has any. -/
def firstPoint (mask : Mask) : Option Point :=
  force mask fun mask => cond (Nat.beq mask 0) none (some (firstPixel.point (firstPixel mask)))

/-- Takes the next part from what is left, unless that part is empty. -/
def takeApart.tick (part : Mask → Mask) (state : Mask × List Mask) : Option (Mask × List Mask) :=
  state.casesOn fun left taken => force (Nat.land left (part left)) fun next =>
    cond (Nat.beq next 0) none (force (minus left next) fun left => some (left, next :: taken))

/-- Takes a mask apart. `part` picks pixels from what is left, until it picks none. -/
def takeApart (mask : Mask) (part : Mask → Mask) : List Mask :=
  -- What is left falls as a number, so this fuel cannot run out.
  force mask fun mask =>
    (runTicks (Nat.succ mask) (takeApart.tick part) (mask, [])).casesOn [] (·.2.reverse)

/-- The points of a mask, in reading order. -/
def points (mask : Mask) : List Point := Fast.map (takeApart mask firstPixel) firstPixel.point

end GenLean.Mask
