import GenLean.Kit.Stamp
import Tests.Pixels

/-! Stamps and supports, against their pixels one by one. -/

namespace Tests.Kit.Stamp
open GenLean

/-- It has colours outside its shape, which must not reach another copy. -/
def hook : Sprite := ⟨pixels [(0, 0), (1, 0), (1, 1)], noise⟩

def corners : List (Nat × Nat) := [(0, 0), (2, 0), (62, 62)]

example : Frame.draw moreNoise (hook.stamp (pixels corners)) =
    corners.foldr (fun (x, y) frame => Frame.draw frame (hook.moveTo x y)) moreNoise := by
  decide +kernel

example : shows (Frame.support noise) (fun x y => min (digit noise x y) 1) := by decide +kernel

end Tests.Kit.Stamp
