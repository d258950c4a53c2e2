import GenLean.Kit.Transform
import Tests.Kit.PerPixel

namespace Tests.Transform
open GenLean

example : shows (Mask.transpose noise) (fun x y => digit noise y x) = true := by decide +kernel

/-- The box of `noise` after some single quarter turns. -/
def turned (width height : Nat) : (quarters x y : Nat) → Nat
  | 0, x, y => if x < width && y < height then digit noise x y else 0
  | n + 1, x, y =>
    let rows := if n % 2 == 0 then height else width
    if x < rows then turned width height n y (rows - 1 - x) else 0

#guard [(64, 64), (5, 3), (1, 64), (63, 2), (0, 4)].all fun (width, height) =>
  [0, 1, 2, 3, 5].all fun n => Mask.turn noise width height n == frameOf (turned width height n)

#guard [0, 1, 7, 64].all fun n =>
  Mask.flipXIn noise n == frameOf (fun x y => if x < n then digit noise (n - 1 - x) y else 0) &&
  Mask.flipYIn noise n == frameOf (fun x y => if y < n then digit noise x (n - 1 - y) else 0)

def flag : Sprite := (Sprite.ofRows 3 [0x123, 0x400]).without 0

example : [flag.turn 3 2 1, flag.turn 3 2 2, flag.turn 3 2 3, flag.flipXIn 3, flag.flipYIn 2] =
    [Sprite.ofRows 2 [0x41, 0x02, 0x03], .ofRows 3 [0x004, 0x321], .ofRows 2 [0x30, 0x20, 0x14],
      .ofRows 3 [0x321, 0x004], .ofRows 3 [0x400, 0x123]].map (·.without 0) := by decide +kernel

-- Colours outside the shape do not spill into it.
example : Sprite.scale ⟨Mask.pixel 1 0, noise ||| 0xf0⟩ 3 = .solid (Mask.rect 3 0 3 3) 15 := by
  decide +kernel

end Tests.Transform
