import Tests.Pixels

namespace Tests
open GenLean Frame

example : shows (filled 11) (fun _ _ => 11) = true := by decide +kernel
example : shows noise (Frame.get noise) = true := by decide +kernel

example : shows (maskOf noise 10) (fun x y => (Nat.beq (digit noise x y) 10).toNat) = true := by
  decide +kernel
example : (below 16 fun drawn => below 16 fun sought =>
    maskOf (filled drawn) sought == if drawn = sought then Mask.all else 0) = true := by
  decide +kernel

example : shows (paint noise speckle 6) (fun x y =>
    cond (Nat.beq (digit speckle x y) 1) 6 (digit noise x y)) = true := by decide +kernel
example : [paint noise 0 6, paint noise Mask.all 0, paint noise Mask.all 15] =
    [noise, 0, filled 15] := by decide +kernel

example : shows (blit noise speckle moreNoise) (fun x y =>
    digit (cond (Nat.beq (digit speckle x y) 1) moreNoise noise) x y) = true := by decide +kernel
example : [blit noise 0 moreNoise, blit noise Mask.all moreNoise] = [noise, moreNoise] := by
  decide +kernel

end Tests
