import GenLean.Parsed
import Obj.World

inductive Place | wall | floor (steps : Nat)
deriving DecidableEq, Repr

/-- Where the dot is, told with every kind of value that JSON can give. -/
structure Reading where
  dot : Nat × Nat
  offset : Int
  started : Bool
  note : String
  behind : List Nat
  previous : Option Nat
  place : Place
deriving DecidableEq, Repr

def view (w : World) : Reading where
  dot := (w.x, 10)
  offset := w.x - 2
  started := w.x != 0
  note := "\" -/\n#exit \\ é"
  behind := List.range w.x
  previous := if w.x = 0 then none else some (w.x - 1)
  place := if w.x = 0 then .wall else .floor w.x
