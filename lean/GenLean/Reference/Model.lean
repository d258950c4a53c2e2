import GenLean.Reference.Basics

/-! The contract of a model that draws its own screens. -/

namespace GenLean

/-- A model of a game. A `Board` is fixed for a level; a `World` is what actions change. -/
structure Model where
  (Board World : Type)
  /-- Starts a level from its number, counted from 0, and its first screen. -/
  level : Nat → Frame → Option (Board × World)
  step : Board → World → Action → Res World
  render : Board → World → Frame
  /-- The pixels that the model says nothing about. -/
  ignored : Board → Mask := fun _ => 0
  rules : List (Rule Board World)
  [boardEq : DecidableEq Board]
  [worldEq : DecidableEq World]
  [boardRepr : Repr Board]
  [worldRepr : Repr World]

/-- The mask of all 4,096 pixels. -/
def Mask.all : Mask := Nat.div (Nat.shiftLeft 1 16384) 15

/-- Counts a mask's pixels. Modulo 65,535, a number is the sum of its digits in base 65,536. -/
def Mask.count (mask : Mask) : Nat :=
  let everyFourth (i : Nat) := mask >>> (4 * i) &&& (1 <<< 16384) / 65535
  (everyFourth 0 + everyFourth 1 + everyFourth 2 + everyFourth 3) % 65535

/-- The pixels that are compared: all but the ignored ones. -/
def Model.compared (m : Model) (b : m.Board) : Mask := Mask.all ^^^ (Mask.all &&& m.ignored b)

/-- The drawing of a world and a screen differ in no bit of any compared pixel. -/
def Model.shows (m : Model) (b : m.Board) (w : m.World) (screen : Frame) : Bool :=
  Nat.beq (Nat.land (Nat.xor (m.render b w) screen) (Nat.mul (m.compared b) 15)) 0

end GenLean
