import Obj.World

open GenLean

/-- Every level starts in the same corner. -/
def level (_number : Nat) (first : Frame) : Option (Board × World) :=
  some (⟨first.maskOf 3, first.maskOf 8, first.maskOf 14, first.maskOf 12, first.maskOf 11⟩,
    { x := 1, y := 1, left := 16, isOpen := false })
