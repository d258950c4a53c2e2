import Obj.World

open GenLean

def level (number : Nat) (_first : Frame) : Option (Board × World) :=
  if number < 2 then some (⟨3 + number⟩, { x := 0 }) else none
