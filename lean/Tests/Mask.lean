import Tests.Pixels

namespace Tests
open GenLean Mask

example : [comb 4 3, comb 8 1, comb 4 0] = [0x111, 1, 0] := by decide +kernel
example : [offset 0 0, offset 63 0, offset 1 2] = [0, 252, 516] := by decide +kernel
example : pixel 63 63 = pixels [(63, 63)] := by decide +kernel
example : move (pixels [(0, 0), (62, 1)]) 2 3 = pixels [(2, 3), (0, 5)] := by decide +kernel

example : shows all (fun _ _ => 1) = true := by decide +kernel
example : [count 0, count all, count (rect 3 5 7 11)] = [0, 4096, 77] := by decide +kernel

example : rect 62 61 2 3 = pixels [(62, 61), (63, 61), (62, 62), (63, 62), (62, 63), (63, 63)] := by
  decide +kernel
example : [rect 0 0 64 64, rect 5 5 0 3, rect 5 5 3 0] = [all, 0, 0] := by decide +kernel
example : [columnBits 62 2, columnBits 7 0] = [15 * rect 62 0 2 64, 0] := by decide +kernel

example : shows speckle (fun x y => (has speckle x y).toNat) = true := by decide +kernel
example : [has all 64 0, has all 0 64] = [false, false] := by decide +kernel

example : minus (pixels [(0, 0), (63, 63)]) (pixels [(0, 0), (9, 9)]) = pixels [(63, 63)] := by
  decide +kernel
example : [meets all (pixel 63 63), meets (pixel 63 0) (pixel 0 1), meets 0 0] =
    [true, false, false] := by decide +kernel
example : [within speckle all, within all speckle, within 0 0] = [true, false, true] := by
  decide +kernel

example : shows (shift noise 2 1 7 9) (fun x y =>
    cond (Nat.ble 5 x && Nat.ble 8 y) (digit noise (x.sub 5) (y.sub 8)) 0) = true := by
  decide +kernel
example : shows (shift noise 7 9 2 1) (fun x y =>
    cond (Nat.ble x 58) (digit noise (x.add 5) (y.add 8)) 0) = true := by decide +kernel
example : shift noise 9 9 9 9 = noise := by decide +kernel
example : [shift all 63 0 0 63, shift all 0 63 63 0] = [pixel 0 63, pixel 63 0] := by decide +kernel
example : [shift all 64 0 0 0, shift all 0 64 0 0, shift all 0 0 64 0, shift all 0 0 0 64,
    shift all 0 0 200 0, shift all 200 0 0 0] = [0, 0, 0, 0, 0, 0] := by decide +kernel

example : swapBlocks 8 0x12345678 = 0x34127856 := by decide +kernel
example : shows (flipX noise) (fun x y => digit noise (Nat.sub 63 x) y) = true := by decide +kernel
example : shows (flipY noise) (fun x y => digit noise x (Nat.sub 63 y)) = true := by decide +kernel

example : shows (mirrorX noise 10) (fun x y =>
    cond (Nat.ble x 20) (digit noise (Nat.sub 20 x) y) 0) = true := by decide +kernel
example : shows (mirrorY noise 50) (fun x y => digit noise x (Nat.sub 100 y)) = true := by
  decide +kernel
example : [mirrorX all 0, mirrorX all 63, mirrorX all 64, mirrorY all 0, mirrorY all 63] =
    [rect 0 0 1 64, rect 63 0 1 64, 0, rect 0 0 64 1, rect 0 63 64 1] := by decide +kernel

example : ofRows 3 [0x110, 0x000, 0x00f] = pixels [(0, 0), (1, 0)] + 15 * pixels [(2, 2)] := by
  decide +kernel
example : [ofRows 3 [], ofRows 64 (List.replicate 64 1)] = [0, rect 63 0 1 64] := by decide +kernel

example : shows (spread noise 3) (fun x y =>
    cond (Nat.beq (x.mod 3) 0 && Nat.beq (y.mod 3) 0) (digit noise (x.div 3) (y.div 3)) 0) =
    true := by decide +kernel
example : shows (scale noise 4) (fun x y => digit noise (x.div 4) (y.div 4)) = true := by
  decide +kernel
example : [scale noise 1, scale (pixel 20 20) 3] = [noise, rect 60 60 3 3] := by decide +kernel

end Tests
