import GenLean.Kit.Input
import Tests.Pixels

/-! Directions, points and the unpacking of actions, in the kernel and in the interpreter. -/

namespace Tests.Kit.Point
open GenLean GenLean.Kit

def actions : List Action := [.up, .down, .left, .right, .interact, .click 3 4, .undo]

example : Dir.all.map (·.action) = actions.take 4 := by decide +kernel
example : actions.map Dir.ofAction = Dir.all.map some ++ [none, none, none] := by decide +kernel
example : Dir.all.map (·.opposite) = [.down, .up, .right, .left] := by decide +kernel
example : Dir.all.map (·.clockwise) = [.right, .left, .up, .down] := by decide +kernel
example : Dir.all.map (·.anticlockwise) = [.left, .right, .down, .up] := by decide +kernel
example : Dir.all.map (fun d => Dir.all.idxOf d) = [0, 1, 2, 3] := by decide +kernel

def p : Point := ⟨2, 7⟩

example : [p, ⟨2, 8⟩, ⟨3, 7⟩, ⟨7, 2⟩].map (· == p) = [true, false, false, false] := by
  decide +kernel
example : Dir.all.map (p.moved · 3) = [⟨2, 4⟩, ⟨2, 10⟩, ⟨0, 7⟩, ⟨5, 7⟩] := by decide +kernel
example : [p + ⟨5, 1⟩, p - ⟨5, 1⟩] = [⟨7, 8⟩, ⟨0, 6⟩] := by decide +kernel
example : [p.distance ⟨5, 1⟩, Point.distance ⟨5, 1⟩ p] = [9, 9] := by decide +kernel
example : [p.pixel, p.place (pixels [(1, 0)])] = [pixels [(2, 7)], pixels [(3, 7)]] := by
  decide +kernel
example : p.colourIn noise = digit noise 2 7 := by decide +kernel

-- Pixel (66, 6) does not wrap round to (2, 7).
example : [p, ⟨7, 2⟩, ⟨66, 6⟩].map (·.isIn p.pixel) = [true, false, false] := by decide +kernel

example : actions.filter isArrow = actions.take 4 ∧ actions.filter isClick = [.click 3 4] := by
  decide +kernel
example : actions.map (onArrow · none some) = actions.map Dir.ofAction := by decide +kernel
example : actions.map (onClick · p id) = [p, p, p, p, p, ⟨3, 4⟩, p] := by decide +kernel

#guard actions.map (fun a => onArrow a (onClick a p id) (p.moved · 1)) ==
  [⟨2, 6⟩, ⟨2, 8⟩, ⟨1, 7⟩, ⟨3, 7⟩, p, ⟨3, 4⟩, p]

-- A checkpoint is written as it prints.
#guard reprStr (p, Dir.all) == "({ x := 2, y := 7 }, [.up, .down, .left, .right])"

end Tests.Kit.Point
