import Obj.World

open GenLean

/-- Down ends the game. -/
def fall : Rule Board World where
  name := "fall"
  guard _ _ action := action == .down
  effect _ _ _ result := result.isLost
