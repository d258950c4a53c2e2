import Obj.World

open GenLean Kit

-- Next: write one file like this for each rule, and list it in Model.lean. Whenever a rule's
-- `guard` holds before a step, its `effect` must hold of the result.

/-- The recorded first move is counted, and has its recorded outcome. -/
def firstMove : Rule Board World where
  name := "first_move"
  guard b w action := b.number == {{ starter.level }} && w.moves == 0 && action == {{ starter.action }}
  effect _ _ _ result := result.{{ starter.result.1 }} && result.holds fun after => after.moves == 1
