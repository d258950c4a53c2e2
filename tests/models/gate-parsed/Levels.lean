import Obj.World

open GenLean

/-- The player's cell. -/
structure Reading where
  (x y : Nat)
deriving DecidableEq, Repr

def cells (all : List (Nat × Nat)) : Mask :=
  all.foldl (fun mask (x, y) => mask ||| Mask.rect (4 * x) (4 * y) 4 4) 0

/-- Only the first level. -/
def level (number : Nat) (first : Reading) : Option (Board × World) :=
  let walls := Mask.minus (Mask.rect 0 0 28 20) (Mask.rect 4 4 20 12) ||| cells [(4, 1)]
  if number > 0 then none
  else some (⟨walls, cells [(2, 2)], cells [(5, 3)], 0, 0⟩, ⟨first.x, first.y, 16, false⟩)
