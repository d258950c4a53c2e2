import Obj.World

open GenLean

/-- Each arrow costs a move. -/
def arrowCosts : Rule Board World where
  name := "arrow_costs"
  guard _ _ action := action matches .up | .down | .left | .right
  effect _ w _ result := result.holds fun after => after.left + 1 == w.left
