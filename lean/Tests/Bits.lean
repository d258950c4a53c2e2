import GenLean.Draw.Bits

namespace Tests
open GenLean

example (mask other : Mask) : Mask.minus (Mask.minus mask other) other = Mask.minus mask other :=
  Nat.eq_of_testBit_eq fun _ => by simp

example (frame : Frame) (mask : Mask) : (frame.paint mask 15).paint mask 0 = frame.paint mask 0 :=
  Nat.eq_of_testBit_eq fun _ => by simp

example (mask other : Mask) (h : Mask.within mask other) : Mask.minus mask other = 0 :=
  Nat.eq_of_testBit_eq fun i => by simpa using Mask.testBit_of_within h i

end Tests
