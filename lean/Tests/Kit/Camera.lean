import GenLean.Kit.Camera
import GenLean.Kit.Tiles
import Tests.Kit.PerPixel

/-! Placed things, tiles, and the camera that shows them. -/

namespace Tests.Camera
open GenLean Kit

/-- The colour that a thing has at a point of the plane. -/
def colourAt (thing : Placed) (p : Point) : Option Nat :=
  if covered thing.sprite.shape (p.x - thing.corner.x) (p.y - thing.corner.y) then
    some (digit thing.sprite.colours (p.x - thing.corner.x) (p.y - thing.corner.y))
  else none

def things : List Placed :=
  [⟨⟨speckle, noise⟩, ⟨90, 80⟩, 1⟩, ⟨.solid (Mask.rect 0 0 9 9) 3, ⟨98, 97⟩, 2⟩,
    ⟨⟨Mask.all, moreNoise⟩, ⟨110, 105⟩, 0⟩, ⟨.solid (Mask.rect 0 0 64 7) 8, ⟨50, 102⟩, 1⟩,
    ⟨.solid 1 6, ⟨9000, 9000⟩, 5⟩]

/-- The same, in the order of drawing. -/
def drawn : List Placed := things.mergeSort (·.layer ≤ ·.layer)

def plainTop (p : Point) : Option Placed := drawn.findRev? (colourAt · p |>.isSome)

example : (Placed.inOrder things).map (·.corner.x) = [110, 90, 50, 98, 9000] := by decide +kernel

#guard (List.range 1200).all fun i =>
  let p : Point := ⟨85 + i % 40, 90 + i / 40⟩
  Placed.topAt things id p == plainTop p

#guard [0, 36, 37, 99, 100, 101, 163, 164].all fun x => [0, 36, 37, 100, 163, 164].all fun y =>
  let corners := [(0, 0), (63, 0), (63, 63)]
  let placed (x y : Nat) : Placed := ⟨.solid (pixels corners) 1, ⟨x, y⟩, x⟩
  (placed 100 100).overlaps (placed x y) ==
    corners.any fun (a, b) => corners.any fun (c, d) => 100 + a == x + c && 100 + b == y + d

/-- The point that a pixel shows. -/
def plainPoint (camera : Camera) (x y : Nat) : Option Point := do
  let scale := min (64 / camera.width) (64 / camera.height)
  let along (pixel length : Nat) : Option Nat :=
    let i := ((pixel : Int) - (64 - length * scale) / 2) / scale
    if 0 ≤ i && i < length then some i.toNat else none
  return camera.corner + ⟨← along x camera.width, ← along y camera.height⟩

def cameras : List Camera :=
  [{ corner := ⟨100, 100⟩ }, ⟨⟨95, 96⟩, 21, 21⟩, ⟨⟨100, 95⟩, 32, 19⟩, ⟨⟨60, 70⟩, 45, 64⟩,
    ⟨⟨104, 99⟩, 5, 11⟩]

#guard cameras.all fun camera =>
  camera.render things 4 12 == frameOf fun x y =>
    (plainPoint camera x y).elim 12 fun p => (plainTop p).bind (colourAt · p) |>.getD 4

#guard cameras.all fun camera => (List.range 66).all fun x => [0, 1, 4, 12, 13, 50, 63, 64].all
  fun y => camera.toPlane ⟨x, y⟩ == plainPoint camera x y

example : [⟨10, 20⟩, ⟨14, 30⟩, ⟨9, 20⟩, ⟨15, 20⟩, ⟨10, 31⟩].map
    (Camera.toScreen ⟨⟨10, 20⟩, 5, 11⟩) = [some ⟨19, 4⟩, some ⟨39, 54⟩, none, none, none] := by
  decide +kernel
example : Camera.render ⟨⟨1, 1⟩, 32, 16⟩ [⟨.ofRows 2 [0x12, 0x34], ⟨0, 0⟩, 0⟩] 7 5 =
    ((Frame.filled 5).paint (Mask.rect 0 16 64 32) 7).paint (Mask.rect 0 16 2 2) 4 := by
  decide +kernel

#guard [(6, 0, 0), (6, 113, 290), (6, 350, 340), (1, 20, 9), (7, 61, 66), (40, 70, 70)].all
  fun (size, left, top) =>
    let cells := speckle &&& if size < 40 then Mask.rect 1 2 63 62 else Mask.rect 1 1 4 4
    let tile : Placed := ⟨⟨(speckle ||| 1) &&& Mask.rect 0 0 size size, noise⟩, ⟨3, 5⟩, 0⟩
    let camera : Camera := { corner := ⟨left + 3, top + 5⟩ }
    camera.render (tile.tiles size cells) 4 0 == frameOf fun x y =>
      let (x, y) := (left + x, top + y)
      if cells.has (x / size) (y / size) then (colourAt tile ⟨3 + x % size, 5 + y % size⟩).getD 4
      else 4

example : (Placed.tiles ⟨.solid 1 3, ⟨0, 0⟩, 2⟩ 6 (Mask.rect 0 0 11 50)).map (·.layer) =
    List.replicate 10 2 := by decide +kernel

end Tests.Camera
