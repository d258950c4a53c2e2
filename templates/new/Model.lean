import Levels
import Render
import Step
import Rule.FirstMove

/-!
{{ leftovers::HEADING }} {{ starter.game }}. It claims very little: how one first move of a level ends, and
that it changes no pixel outside `ignored`. Every other step is uncovered, and no level is won.

`gen-lean guide` has the contract and the library. Keep `gen-lean check . --quick --watch` running,
and follow the comments that start with "Next":

1. Look at the recording with `gen-lean show` and `gen-lean diff`, and at Seen.lean.
2. Put one thing of the game into Obj/World.lean, Levels.lean and Render.lean.
3. Say in Step.lean what one action does to it, and say it again as a rule in Rule/.
4. Mend what the check reports, and repeat until nothing is uncovered or ignored.
-/

open GenLean

/-- The model that gen-lean checks. -/
def model : Model where
  Board := Board
  World := World
  level := level
  step := step
  render := render
  ignored := ignored
  rules := [firstMove]
