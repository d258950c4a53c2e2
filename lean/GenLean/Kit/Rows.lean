import GenLean.Kit.Dir
import GenLean.Kit.Force
import GenLean.Kit.Ticks

/-! Whole sets of cells that move, and the rows that a push passes along. -/

namespace GenLean.Mask
open Kit

/-- A mask or a frame, one pixel on in a direction. It is a bare shift, so what passes the left or
the right edge wraps, and what passes the bottom stays below the screen. -/
def nudge (mask : Mask) : Dir → Mask
  | .up => Nat.shiftRight mask (offset 0 1)
  | .down => Nat.shiftLeft mask (offset 0 1)
  | .left => Nat.shiftRight mask (offset 1 0)
  | .right => Nat.shiftLeft mask (offset 1 0)

/-- Adds the pixels of `ground` that come next after `row`, unless that adds nothing. -/
def rowsFrom.tick (ground : Mask) (d : Dir) (row : Mask) : Option Mask :=
  force (Nat.lor row (Nat.land (nudge row d) ground)) fun next =>
    cond (Nat.beq next row) none (some next)

/-- The seeds that are on `ground`, each with the unbroken row of `ground` that follows it in a
direction. A row wraps as `nudge` does. -/
def rowsFrom (ground seeds : Mask) (d : Dir) : Mask :=
  -- The rows rise as a number and stay within `ground`, so this fuel cannot run out.
  (runTicks (Nat.succ ground) (rowsFrom.tick ground d) (Nat.land seeds ground)).getD ground

end GenLean.Mask
