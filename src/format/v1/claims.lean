section -- GenLean/Reference/Basics.lean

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

end

section -- GenLean/Reference/Record.lean

/-! The shape of recorded play, and how a model's `step` is run along it. -/

namespace GenLean.Record

/-- What the game reported after an action. -/
inductive Outcome | goesOn | won | lost

/-- An action and what followed. Only a clearing step can lack its screen, the solved board. -/
structure Step (Screen : Type) where
  action : Action
  outcome : Outcome
  screen : Option Screen

/-- Play from a level's first screen to a clear, a game over, a RESET or the end of a file. -/
structure Attempt (Screen : Type) where
  level : Nat
  first : Screen
  steps : List (Step Screen)

/-- Everything that was recorded. -/
structure Play (Screen : Type) where
  /-- Every attempt of every recording, repeats included. -/
  attempts : List (Attempt Screen)
  /-- The certified run's first clearing attempt on each level. -/
  wins : List (Attempt Screen)
  /-- The number of steps in no attempt, such as those before the first known level start. -/
  stray : Nat

/-- A recorded step, with the model's world before it and the model's result. -/
structure Transition (B W Screen : Type) extends Step Screen where
  board : B
  before : W
  after : Res W

/-- Runs `step` along recorded steps, until the model ends the attempt or answers `unknown`. -/
def follow {B W Screen : Type} (step : B → W → Action → Res W) (b : B) :
    W → List (Step Screen) → List (Transition B W Screen)
  | _, [] => []
  | w, s :: rest =>
    match step b w s.action with
    | .ok next => ⟨s, b, w, .ok next⟩ :: follow step b next rest
    | .won last => [⟨s, b, w, .won last⟩]
    | .lost last => [⟨s, b, w, .lost last⟩]
    | .unknown => []

/-- Returns the steps of an attempt that a model covers. -/
def Attempt.covered {B W Screen : Type} (a : Attempt Screen)
    (level : Nat → Screen → Option (B × W)) (step : B → W → Action → Res W) :
    List (Transition B W Screen) :=
  match level a.level a.first with
  | some start => follow step start.1 start.2 a.steps
  | none => []

/-- The model's result has the recorded outcome, and its world `shows` the recorded screen. -/
def Transition.agrees {B W Screen : Type} (t : Transition B W Screen)
    (shows : B → W → Screen → Bool) : Bool :=
  match t.after, t.outcome with
  | .ok w, .goesOn | .won w, .won | .lost w, .lost => t.screen.all (shows t.board w)
  | _, _ => false

/-- How much a proof covers. -/
structure Counts where
  /-- Each rule's name, with the number of covered steps on which its guard holds. -/
  hits : List (String × Nat)
  /-- Steps of which nothing is claimed. -/
  uncovered : Nat
  /-- Covered steps on which no rule's guard holds. -/
  unexplained : Nat
  /-- Pixels of covered steps that are compared with the model's drawing. -/
  pixels : Nat
  /-- Pixels of covered steps that the model ignores. -/
  ignored : Nat

end GenLean.Record

end

section -- GenLean/Reference/Model.lean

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

end

section -- GenLean/Reference/Claims.lean

/-! What the theorems at the end of a sealed file claim of a model and the recorded play. -/

namespace GenLean
open Record

/-- Every recorded step that the model covers. -/
def Model.transitions (m : Model) (play : Play Frame) : List (Transition m.Board m.World Frame) :=
  play.attempts.flatMap (·.covered m.level m.step)

/-- On every covered step, every rule whose guard holds has its effect. -/
def Consistent (m : Model) (play : Play Frame) : Prop :=
  ∀ t ∈ m.transitions play, ∀ rule ∈ m.rules,
    rule.guard t.board t.before t.action = true →
    rule.effect t.board t.before t.action t.after = true

/-- Every first screen and every covered step is drawn as recorded, with the recorded outcome. -/
def Grounded (m : Model) (play : Play Frame) : Prop :=
  (∀ a ∈ play.attempts, ∀ b w, m.level a.level a.first = some (b, w) → m.shows b w a.first = true) ∧
  ∀ t ∈ m.transitions play, t.agrees m.shows = true

/-- On each of `levels`, the model matches the certified attempt at every step, and wins on its
last action and not before. -/
def Faithful (m : Model) (play : Play Frame) (levels : List Nat) : Prop :=
  ∀ n ∈ levels, ∃ a ∈ play.wins, a.level = n ∧ ∃ b w,
    m.level a.level a.first = some (b, w) ∧ m.shows b w a.first = true ∧
    (∀ t ∈ follow m.step b w a.steps, t.agrees m.shows = true) ∧
    Wins (m.step b) w (a.steps.map (·.action))

/-- The counts are those of the model on the recorded play. -/
def GuardHits (m : Model) (play : Play Frame) (counts : Counts) : Prop :=
  let covered := m.transitions play
  let fires (rule : Rule m.Board m.World) (t : Transition m.Board m.World Frame) :=
    rule.guard t.board t.before t.action
  counts.hits = m.rules.map (fun rule => (rule.name, covered.countP (fires rule))) ∧
  counts.uncovered + covered.length = play.stray + (play.attempts.map (·.steps.length)).sum ∧
  counts.unexplained = covered.countP (fun t => !m.rules.any (fires · t)) ∧
  counts.pixels = (covered.map fun t => cond t.screen.isSome (m.compared t.board).count 0).sum ∧
  counts.pixels + counts.ignored = 4096 * covered.countP (·.screen.isSome)

/-- The model starts level `n`, whose first screen is `first`, with this board and world. -/
def Opens (m : Model) (n : Nat) (first : Frame) (b : m.Board) (w : m.World) : Prop :=
  m.level n first = some (b, w)

/-- Some list of legal actions wins. -/
def Winnable (m : Model) (b : m.Board) (w : m.World) : Prop :=
  ∃ actions, Legal actions ∧ Wins (m.step b) w actions

/-- No list of legal actions wins. -/
def Unsolvable (m : Model) (b : m.Board) (w : m.World) : Prop :=
  ∀ actions, Legal actions → ¬ Wins (m.step b) w actions

/-- These legal actions win, and no shorter list of legal actions does. -/
def Shortest (m : Model) (b : m.Board) (w : m.World) (actions : List Action) : Prop :=
  Legal actions ∧ Wins (m.step b) w actions ∧
  ∀ other, Legal other → Wins (m.step b) w other → actions.length ≤ other.length

end GenLean

end

section -- GenLean/Reference/Packing.lean

/-!
How the recorded steps are written: one number a step, which holds what changed on the screen.

From the right, its hexadecimal digits are: the action (1 to 7), the outcome (0 goes on, 1 won,
2 lost, 3 won with no screen recorded), two for a click's x, two for its y, two for the number of
patches, and then 80 for each patch. A patch is a set of rows (16 digits, a bit a row) and the 64
digits with which each of those rows is XORed.
-/

namespace GenLean.Record

/-- The action of a packed step. -/
def unpackAction (code : Nat) : Action :=
  let kind := Nat.mod code 16
  cond (Nat.ble kind 4)
    (cond (Nat.ble kind 2)
      (cond (Nat.beq kind 1) .up .down)
      (cond (Nat.beq kind 3) .left .right))
    (cond (Nat.beq kind 6)
      (.click (Nat.mod (Nat.shiftRight code 8) 256) (Nat.mod (Nat.shiftRight code 16) 256))
      (cond (Nat.beq kind 5) .interact .undo))

/-- 64 ones, `gap` bits apart. -/
def sixtyFourOnes (gap : Nat) : Nat := (1 <<< (64 * gap) - 1) / (1 <<< gap - 1)

/-- The frame that has the patch's digits in the patch's rows, and 0 elsewhere. -/
def unpackPatch (patch : Nat) : Frame :=
  -- Copy i of the row set starts at bit 255 * i, which puts its bit i at the start of row i.
  Nat.mul
    (Nat.land (Nat.mul (Nat.land patch 0xffffffffffffffff) (sixtyFourOnes 255)) (sixtyFourOnes 256))
    (Nat.land (Nat.shiftRight patch 64) (1 <<< 256 - 1))

/-- The screen after a packed step. -/
noncomputable def unpackScreen (before : Frame) (code : Nat) : Frame :=
  Nat.rec before
    (fun i screen =>
      Nat.xor screen (unpackPatch (Nat.shiftRight code (Nat.add 32 (Nat.mul 320 i)))))
    (Nat.mod (Nat.shiftRight code 24) 256)

/-- A packed step, given the screen after it. -/
def unpackStep (code : Nat) (screen : Frame) : Step Frame :=
  let outcome := Nat.mod (Nat.shiftRight code 4) 16
  { action := unpackAction code
    outcome := cond (Nat.beq outcome 0) .goesOn (cond (Nat.beq outcome 2) .lost .won)
    screen := cond (Nat.beq outcome 3) none (some screen) }

/-- Unpacks consecutive steps. The first holds its difference from `base`. -/
noncomputable def unpack (base : Frame) (codes : List Nat) : List (Step Frame) :=
  List.rec (motive := fun _ => Frame → List (Step Frame)) (fun _ => [])
    (fun code _ rest before =>
      let screen := unpackScreen before code
      unpackStep code screen :: rest screen)
    codes base

end GenLean.Record

end

