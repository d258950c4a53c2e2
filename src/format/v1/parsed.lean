section -- GenLean/Reference/Parsed.lean

/-!
The contract and the claims of a model that draws nothing. Its author's parser, which is trusted,
has turned each screen into a reading.

In the recorded play of such a model, each screen is replaced by the number of its reading.
`Recorded.json3` is reading 3 as the parser wrote it, and `read 3` is that reading in the model's own
type. `gen-lean verify` checks that the two agree.
-/

namespace GenLean.Parsed
open Record

/-- A model of a game. A `World` may hold more than a screen shows; `view` is what it does show. -/
structure Model where
  (Board World Reading : Type)
  /-- Starts a level from its number, counted from 0, and the reading of its first screen. -/
  level : Nat → Reading → Option (Board × World)
  step : Board → World → Action → Res World
  view : World → Reading
  rules : List (Rule Board World)
  [boardEq : DecidableEq Board]
  [worldEq : DecidableEq World]
  [readingEq : DecidableEq Reading]
  [boardRepr : Repr Board]
  [worldRepr : Repr World]
  [readingRepr : Repr Reading]

variable (m : Model) (read : Nat → m.Reading) (play : Play Nat)

/-- The same levels, steps and rules, as a model that ignores every pixel. -/
def Model.blind : GenLean.Model :=
  { m with
    level := fun n first => m.level n (read first)
    render := fun _ _ => 0
    ignored := fun _ => Mask.all }

/-- The view of a world is reading number `i`. -/
def Model.shows (_ : m.Board) (w : m.World) (i : Nat) : Bool :=
  (m.readingEq (m.view w) (read i)).decide

/-- On every covered step, every rule whose guard holds has its effect. Those steps have the recorded
outcomes, and the worlds before and after them have the recorded readings as their views. -/
def Consistent : Prop :=
  GenLean.Consistent (m.blind read) play ∧
  (∀ a ∈ play.attempts, ∀ b w,
    m.level a.level (read a.first) = some (b, w) → m.shows read b w a.first = true) ∧
  ∀ t ∈ (m.blind read).transitions play, t.agrees (m.shows read) = true

/-- On each of `levels`, `step` leads from each reading of the certified attempt to the next, and wins
on its last action and not before. -/
def Faithful (levels : List Nat) : Prop :=
  ∀ n ∈ levels, ∃ a ∈ play.wins, a.level = n ∧ ∃ b w,
    m.level a.level (read a.first) = some (b, w) ∧ m.shows read b w a.first = true ∧
    (∀ t ∈ follow m.step b w a.steps, t.agrees (m.shows read) = true) ∧
    Wins (m.step b) w (a.steps.map (·.action))

/-- The counts are those of the model on the recorded play. It compares no pixel. -/
def GuardHits (counts : Counts) : Prop := GenLean.GuardHits (m.blind read) play counts

/-- The model starts level `n`, whose first reading has number `first`, with this board and world. -/
def Opens (n first : Nat) (b : m.Board) (w : m.World) : Prop := m.level n (read first) = some (b, w)

/-- Some list of legal actions wins. -/
def Winnable (b : m.Board) (w : m.World) : Prop :=
  ∃ actions, Legal actions ∧ Wins (m.step b) w actions

/-- No list of legal actions wins. -/
def Unsolvable (b : m.Board) (w : m.World) : Prop :=
  ∀ actions, Legal actions → ¬ Wins (m.step b) w actions

/-- These legal actions win, and no shorter list of legal actions does. -/
def Shortest (b : m.Board) (w : m.World) (actions : List Action) : Prop :=
  Legal actions ∧ Wins (m.step b) w actions ∧
  ∀ other, Legal other → Wins (m.step b) w other → actions.length ≤ other.length

end GenLean.Parsed

end

