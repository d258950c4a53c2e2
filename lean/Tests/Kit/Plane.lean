import GenLean.Kit.Lemmas.Plane
import Tests.Pixels

/-! Rectangles that move and meet, against their points one by one. -/

namespace Tests.Kit.Plane
open GenLean GenLean.Kit

def r : Rect := ⟨3, 2, 3, 2⟩

example : Dir.all.map (·.isHorizontal) = [false, false, true, true] := by decide +kernel
example : [r.corner, r.centre] = [⟨3, 2⟩, ⟨4, 3⟩] := by decide +kernel
example : Dir.all.map (r.moved · 3) = [⟨3, 0, 3, 2⟩, ⟨3, 5, 3, 2⟩, ⟨0, 2, 3, 2⟩, ⟨6, 2, 3, 2⟩] := by
  decide +kernel

example : [r.grow 2, .ofScreen ⟨64, 32⟩ (-3) 5 7 1] = [⟨1, 0, 7, 6⟩, ⟨61, 37, 7, 1⟩] := by
  decide +kernel

example : r.scale 4 = ⟨12, 8, 12, 8⟩ := by decide +kernel

def points : List Point := (List.range 64).map fun n => ⟨n % 8, n / 8⟩

#guard points.all fun p =>
  let other : Rect := ⟨p.x, p.y, 2, 1⟩
  r.meets other == points.any fun q => r.has q && other.has q

example : [[r, r.moved .right 3, r.moved .down 2], [r, r.moved .right 3, r.moved .right 5]].map
    Rect.apart = [true, false] := by decide +kernel

-- What is off any of the four edges is left out, and nothing wraps.
example : [r.seenFrom ⟨5, 3⟩, r.seenFrom ⟨6, 0⟩, Rect.seenFrom ⟨127, 127, 200, 200⟩ ⟨64, 64⟩] =
    [pixels [(0, 0)], 0, pixels [(63, 63)]] := by decide +kernel

end Tests.Kit.Plane
