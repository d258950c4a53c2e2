import GenLean.Kit.Disc
import Tests.Kit.PerPixel

namespace Tests.Disc
open GenLean

def plain (twiceX twiceY limit : Nat) : Mask :=
  maskWhere fun x y => (2 * x - twiceX : Int) ^ 2 + (2 * y - twiceY : Int) ^ 2 ≤ limit

#guard [(0, 0, 0), (0, 0, 9), (63, 63, 20), (31, 20, 5), (2, 60, 13), (70, 30, 10), (9, 200, 150),
    (30, 30, 100000), (16000, 16000, 22580)].all fun (x, y, radius) =>
  Mask.disc x y radius == plain (2 * x) (2 * y) (4 * radius ^ 2) &&
  Mask.discBetween x y radius == plain (2 * x + 1) (2 * y + 1) (4 * radius ^ 2)

#guard [(41, 60, 99), (41, 60, 101), (32767, 32767, 0), (32767, 32767, 2 ^ 31), (0, 0, 2 ^ 40)].all
  fun (x, y, limit) => Mask.discInHalves x y limit == plain x y limit

example : Mask.disc 1 2 2 = Mask.ofRows 4 [0x0100, 0x1110, 0x1111, 0x1110, 0x0100] := by
  decide +kernel
example : Mask.discBetween 1 1 2 = Mask.ofRows 4 [0x0110, 0x1111, 0x1111, 0x0110] := by
  decide +kernel

end Tests.Disc
