/-! Screens, actions, results and rules: the words that every model uses. -/

namespace GenLean

/-- A 64 x 64 screen. The colour of pixel (x, y) is hexadecimal digit `64 * y + x`, from the right. -/
abbrev Frame := Nat

/-- A set of pixels: a frame with 1 on each pixel that it covers, and 0 elsewhere. -/
abbrev Mask := Nat

/-- ACTION1 to ACTION7. RESET belongs to the engine: it starts a new attempt. -/
inductive Action | up | down | left | right | interact | click (x y : Nat) | undo
deriving DecidableEq, Repr

/-- Every action is legal but a click off the screen. -/
def Action.legal : Action → Bool
  | .click x y => Nat.ble x 63 && Nat.ble y 63
  | _ => true

/-- The result of an action: play goes on, the level is won or lost, or the model does not say. -/
inductive Res (W : Type) | ok (w : W) | won (w : W) | lost (w : W) | unknown
deriving DecidableEq, Repr

/-- Tests the world of a result, whatever its outcome. Nothing holds of `unknown`. -/
def Res.holds {W : Type} (r : Res W) (p : W → Bool) : Bool :=
  match r with
  | .ok w | .won w | .lost w => p w
  | .unknown => false

/-- Says that when `guard` holds of a world and an action, `effect` holds of the result. -/
structure Rule (B W : Type) where
  name : String
  guard : B → W → Action → Bool
  effect : B → W → Action → Res W → Bool

/-- Played from a world, the actions win on the last of them and not before. -/
def Wins {W : Type} (step : W → Action → Res W) : W → List Action → Prop
  | _, [] => False
  | w, action :: rest =>
    match step w action with
    | .ok next => Wins step next rest
    | .won _ => rest = []
    | .lost _ | .unknown => False

/-- Every action of the list is legal. -/
def Legal (actions : List Action) : Prop := ∀ action ∈ actions, action.legal = true

end GenLean
