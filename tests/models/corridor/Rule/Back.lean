import Obj.World

open GenLean

/-- Left moves the dot back by one, but not through the wall. -/
def back : Rule Board World where
  name := "back"
  guard _ _ action := action == .left
  effect _ w _ result := result.holds fun after => after.x == w.x - 1
