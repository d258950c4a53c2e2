import GenLean.Kit.Grid
import GenLean.Regions
import Tests.Pixels

/-! Rectangles and grids, compared with a search for the cell of each pixel. -/

namespace Tests.Kit.Grid
open GenLean GenLean.Kit

def everyPixel (test : Point → Bool) : Bool :=
  (List.range 64).all fun y => (List.range 64).all fun x => test ⟨x, y⟩

def draws (frame : Frame) (colour : Point → Nat) : Bool :=
  frame >>> 16384 == 0 && everyPixel fun p => digit frame p.x p.y == colour p

example : [⟨3, 5⟩, ⟨6, 6⟩, ⟨2, 5⟩, ⟨7, 5⟩, ⟨3, 4⟩, ⟨3, 7⟩].map (Rect.has ⟨3, 5, 4, 2⟩) =
    [true, true, false, false, false, false] := by decide +kernel
example : [⟨3, 5, 4, 2⟩, ⟨60, 62, 9, 9⟩, ⟨70, 0, 3, 3⟩, ⟨0, 64, 3, 3⟩].map Rect.mask =
    [Mask.rect 3 5 4 2, Mask.rect 60 62 4 2, 0, 0] := by decide +kernel
#guard reprStr (Rect.mk 1 2 3 4) == "{ x := 1, y := 2, width := 3, height := 4 }"

def gapped : Grid := { origin := ⟨4, 6⟩, columns := 5, rows := 3, pitch := 8, size := 6 }

/-- Its last columns and rows are partly off the screen, or wholly. -/
def overhanging : Grid := { origin := ⟨51, 56⟩, columns := 5, rows := 3, pitch := 6 }

def cellOf (grid : Grid) (p : Point) : Option Point := do
  let index (start count pixel : Nat) := (List.range count).find? fun i =>
    start + grid.pitch * i ≤ pixel && pixel < start + grid.pitch * i + grid.size
  return ⟨← index grid.origin.x grid.columns p.x, ← index grid.origin.y grid.rows p.y⟩

#guard [gapped, overhanging].all fun grid =>
  let regions := grid.regions
  everyPixel fun p => grid.clicked (.click p.x p.y) == cellOf grid p &&
    regionAt regions p.x p.y == cellOf grid p

#guard [gapped, overhanging].all fun grid =>
  draws (grid.enlarge noise) fun p => (cellOf grid p).elim 0 fun cell => digit noise cell.x cell.y

#guard [gapped, overhanging].all fun grid => draws (grid.read noise) fun cell =>
  let p := grid.corner cell + ⟨3, 3⟩
  if cell.isIn grid.cells && p.x < 64 then digit noise p.x p.y else 0

example : [.click 12 19, .click 10 19, .click 44 6, .up].map gapped.clicked =
    [some ⟨1, 1⟩, none, none, none] := by decide +kernel
example : [gapped.cells, gapped.square ⟨2, 1⟩, overhanging.square ⟨2, 1⟩] =
    [Mask.rect 0 0 5 3, Mask.rect 20 14 6 6, Mask.rect 63 62 1 2] := by decide +kernel
example : gapped.read (gapped.enlarge noise) = noise &&& gapped.cells * 15 := by decide +kernel
example : regionAt gapped.regions 12 19 = some ⟨1, 1⟩ := by decide +kernel

#guard (repr gapped).pretty 100 ==
  "{ origin := { x := 4, y := 6 }, columns := 5, rows := 3, pitch := 8, size := 6 }"

end Tests.Kit.Grid
