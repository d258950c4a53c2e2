import Obj.World

open GenLean

/-- Right moves the dot on by one. -/
def walk : Rule Board World where
  name := "walk"
  guard _ _ action := action == .right
  effect _ w _ result := result.holds fun after => after.x == w.x + 1
