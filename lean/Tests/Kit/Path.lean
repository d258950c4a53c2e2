import GenLean.Kit.Path
import Tests.Kit.PerPixel

namespace Tests.Path
open GenLean Kit

/-- A search from the start with a queue, which tries neighbours in the given order. -/
def search (ground : Mask) (start : Point) (goals : Mask) (order : List Dir) :
    Option (List Dir) := Id.run do
  let mut queue := #[(start, [])]
  let mut unseen := Mask.minus ground start.pixel
  for i in [0:4096] do
    let some (p, back) := queue[i]? | break
    if p.isIn goals then return some back.reverse
    for d in order do
      let next := p.moved d 1
      if next.isIn unseen then
        unseen := unseen - next.pixel
        queue := queue.push (next, d :: back)
  return none

def agrees (ground : Mask) (start : Point) (goals : Mask) (order : List Dir) : Bool :=
  let found := search ground start goals order
  ground.path start goals order == found && ground.pathLength start goals == found.map (·.length) &&
    ground.firstStep start goals order == found.bind (·.head?)

/-- Three quarters of the pixels. -/
def field : Mask := speckle ||| (noise &&& Mask.all)

#guard [field, speckle, field &&& Mask.rect 0 0 16 16].all fun ground =>
  [⟨0, 0⟩, ⟨63, 9⟩, ⟨7, 8⟩, ⟨30, 63⟩].all fun start =>
  [0, Mask.rect 0 10 1 9, Mask.rect 12 12 3 3 ||| Mask.rect 50 50 4 4, Mask.all].all fun goals =>
  [Dir.all, [.left, .right, .up, .down]].all (agrees ground start goals)

#guard agrees winding ⟨0, 0⟩ (Mask.pixel 0 63) Dir.all

def room : Mask := Mask.rect 0 0 3 2

example : [Dir.all, [.right, .down], [.right], []].map (room.path ⟨0, 0⟩ (Mask.pixel 2 1) ·) =
    [some [.down, .right, .right], some [.right, .right, .down], some [.right, .right, .down],
      some [.down, .right, .right]] := by decide +kernel

-- The start need not be on the ground. A goal must be, unless it is the start.
example : [room.pathLength ⟨3, 0⟩ 1, room.pathLength ⟨0, 0⟩ (Mask.pixel 3 0),
    room.pathLength ⟨9, 9⟩ (Mask.pixel 9 9)] = [some 3, none, some 0] := by decide +kernel
-- Off the screen there is no way, and pixel (64, 0) is not (0, 1).
example : [room.pathLength ⟨64, 0⟩ 1, Mask.all.pathLength ⟨0, 64⟩ 1] = [none, none] := by
  decide +kernel
example : winding.pathLength ⟨0, 0⟩ (Mask.pixel 0 63) = some 2079 := by decide +kernel

end Tests.Path
