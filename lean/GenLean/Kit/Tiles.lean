import GenLean.Kit.Bounds
import GenLean.Kit.Placed

/-! Boards of tiles that are larger than the screen, for a camera to scroll over. -/

namespace GenLean.Kit.Placed

/-- A copy of a thing for each cell of a mask: that of cell (x, y) stands `size * x` to its right
and `size * y` below it. Its sprite must fit a square of side `size`, from 1 to 64. The copies are
joined into blocks as large as the screen allows, so the list is short. -/
def tiles (tile : Placed) (size : Nat) (cells : Mask) : List Placed :=
  Mask.force cells fun cells => Fast.force (Nat.div 64 size) fun side =>
    let colours := Nat.land tile.sprite.colours (Nat.mul tile.sprite.shape 15)
    let block (first : Point) : Placed :=
      let part := Nat.land (Mask.shift cells first.x first.y 0 0) (Mask.rect 0 0 side side)
      -- A product with single pixels puts a copy at each.
      let corners := Mask.spread part size
      ⟨⟨Nat.mul corners tile.sprite.shape, Nat.mul corners colours⟩,
        tile.corner + ⟨Nat.mul size first.x, Nat.mul size first.y⟩, tile.layer⟩
    let count (length : Nat) := Nat.div (Nat.add length (Nat.pred side)) side
    (Mask.bounds cells).casesOn fun left top width height =>
      Fast.loop (count height) [] fun y found => Fast.loop (count width) found fun x found =>
        Point.force ⟨Nat.add left (Nat.mul side x), Nat.add top (Nat.mul side y)⟩ block :: found

end GenLean.Kit.Placed
