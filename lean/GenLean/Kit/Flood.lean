import GenLean.Kit.Outline
import GenLean.Kit.Points

/-! Flood fill and connected pieces. A mask's pixels can as well stand for the cells of a grid. -/

namespace GenLean.Mask
open Kit

/-- Spreads `wet` to its neighbours in `ground`, unless that adds nothing. -/
def flood.tick (ground : Mask) (touch : Touch) (wet : Mask) : Option Mask :=
  force (Nat.land (grow wet touch) ground) fun next => (Nat.beq next wet).casesOn (some next) none

/-- The pixels of `ground` that are joined within it to a pixel of `seeds`. Seeds outside `ground`
do not spread. -/
def flood (ground seeds : Mask) (touch : Touch := .sides) : Mask :=
  force ground fun ground => force (Nat.land seeds ground) fun wet =>
    -- The flood rises as a number and stays within `ground`, so this fuel cannot run out.
    (runTicks (Nat.succ ground) (flood.tick ground touch) wet).casesOn 0 id

/-- The connected pieces of a mask, in the reading order of their first pixels. -/
def pieces (mask : Mask) (touch : Touch := .sides) : List Mask :=
  takeApart mask fun left => flood left (firstPixel left) touch

end GenLean.Mask
