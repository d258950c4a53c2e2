import GenLean.Reference.Record
import GenLean.Reference.Model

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
