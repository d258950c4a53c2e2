import GenLean.Kit.Rect

/-!
A board of square cells on the screen. A set of cells is a mask, and their colours are a frame, with
one pixel a cell: cell (x, y) is pixel (x, y).
-/

namespace GenLean.Kit

/-- Rows and columns of squares. What passes the right or the bottom edge does not show. -/
structure Grid where
  /-- The top left pixel of cell (0, 0). -/
  origin : Point
  (columns rows : Nat)
  /-- The pixels from one cell to the next. -/
  pitch : Nat
  /-- The side of a cell, from 1 to `pitch`. The rest is the gap after it. -/
  size : Nat := pitch
deriving DecidableEq

namespace Grid

instance : Repr Grid := ⟨fun grid _ => printFields
  [("origin", repr grid.origin), ("columns", repr grid.columns), ("rows", repr grid.rows),
    ("pitch", repr grid.pitch), ("size", repr grid.size)]⟩

/-- The set of all cells. -/
def cells (grid : Grid) : Mask := Rect.mask ⟨0, 0, grid.columns, grid.rows⟩

/-- The top left pixel of a cell. -/
def corner (grid : Grid) (cell : Point) : Point :=
  ⟨Nat.add grid.origin.x (Nat.mul grid.pitch cell.x),
    Nat.add grid.origin.y (Nat.mul grid.pitch cell.y)⟩

/-- The pixels of a cell. -/
def square (grid : Grid) (cell : Point) : Mask :=
  (grid.corner cell).force fun p => Rect.mask ⟨p.x, p.y, grid.size, grid.size⟩

/-- Passes on the column or the row of a coordinate, unless that is in a gap or outside. -/
@[inline] def cellAt.along (grid : Grid) (start count pixel : Nat) (found : Nat → Option Point) :
    Option Point :=
  Fast.force (Nat.div (Nat.sub pixel start) grid.pitch) fun index =>
    (Nat.ble start pixel).casesOn none <| (Nat.ble count index).casesOn
      ((Nat.ble grid.size (Nat.mod (Nat.sub pixel start) grid.pitch)).casesOn (found index) none)
      none

/-- The cell that has a pixel. There is none in a gap, or outside the grid. -/
def cellAt (grid : Grid) (pixel : Point) : Option Point :=
  cellAt.along grid grid.origin.x grid.columns pixel.x fun x =>
    cellAt.along grid grid.origin.y grid.rows pixel.y fun y => some ⟨x, y⟩

/-- The cell that an action clicks, if it clicks one. -/
def clicked (grid : Grid) (action : Action) : Option Point :=
  (Point.ofAction action).casesOn none grid.cellAt

/-- Each cell's pixels and the cell, for `onRegions`. -/
def regions (grid : Grid) : List (Mask × Point) :=
  Fast.loop grid.rows [] fun y found => Fast.loop grid.columns found fun x found =>
    (grid.square ⟨x, y⟩, ⟨x, y⟩) :: found

private def firstColumn : Nat := Mask.columnBits 0 1

private def firstRow : Nat := Nat.mul (Mask.rect 0 0 64 1) 15

/-- Column `x` of a frame, moved to the left edge. -/
private def column (frame : Frame) (x : Nat) : Frame :=
  Nat.land (Nat.shiftRight frame (Nat.mul 4 x)) firstColumn

/-- Row `y` of a frame, moved to the top edge. -/
private def row (frame : Frame) (y : Nat) : Frame :=
  Nat.land (Nat.shiftRight frame (Nat.mul 256 y)) firstRow

/-- Shows a set of cells, or their colours, on the screen. The gaps are 0. -/
def enlarge (grid : Grid) (cells : Mask) : Mask :=
  -- A product with a run of ones moves a column or a row, and repeats it. Nothing is forced,
  -- since the kernel slows down greatly on many large literals that share their lowest digits.
  let wide := Fast.loop grid.columns 0 fun x done => Nat.lor done <|
    Nat.mul (column cells x) (Rect.mask ⟨(grid.corner ⟨x, 0⟩).x, 0, grid.size, 1⟩)
  Fast.loop grid.rows 0 fun y done => Nat.lor done <|
    Nat.mul (row wide y) (Rect.mask ⟨0, (grid.corner ⟨0, y⟩).y, 1, grid.size⟩)

/-- The colour of each cell, or the cells of a mask, by the pixel `size / 2` right of and below the
cell's corner. Where that is off the screen, it is 0. -/
def read (grid : Grid) (screen : Frame) : Frame :=
  let middle (cell : Point) := grid.corner cell + ⟨Nat.div grid.size 2, Nat.div grid.size 2⟩
  let short := Fast.loop grid.rows 0 fun y done =>
    Nat.lor done (Mask.move (row screen (middle ⟨0, y⟩).y) 0 y)
  Fast.loop grid.columns 0 fun x done =>
    (Nat.ble (middle ⟨x, 0⟩).x 63).casesOn done
      (Nat.lor done (Mask.move (column short (middle ⟨x, 0⟩).x) x 0))

end Grid
end GenLean.Kit
