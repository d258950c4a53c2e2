import GenLean.Parsed

/-! The corridor's first level, with readings whose types have awkward names and shapes. -/

namespace Odd

structure Base where
  x : Nat
deriving DecidableEq, Repr

inductive Tree | leaf | node (left : Tree) («at» : Int) (right : Tree)
deriving DecidableEq, Repr

inductive Mask | «end» | mk | other (n : Nat)
deriving DecidableEq, Repr

structure Sprite extends Base where
  big : Nat := 10 ^ 30
  array : Array (Option (Nat × Bool × String)) := #[none, some (3, true, "😀")]
  tree : Tree := .node .leaf (-3) .leaf
  masks : List Mask := [.end, .mk, .other 1]
  long : List Nat := List.range 100
deriving DecidableEq, Repr

def model : GenLean.Parsed.Model where
  Board := Unit
  World := Nat
  Reading := Sprite
  level number first := if number = 0 then some ((), first.x) else none
  step _ x
    | .right => if x = 2 then .won 3 else .ok (x + 1)
    | .left => .ok (x - 1)
    | _ => .unknown
  view x := { x }
  rules := [⟨"walk", fun _ _ action => action == .right, fun _ x _ result => result.holds (x < ·)⟩]
