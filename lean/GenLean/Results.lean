import GenLean.Reference.Basics

/-! Questions that rules ask about a result. -/

namespace GenLean.Res
variable {W : Type}

/-- Whether play goes on. -/
def isOk : Res W → Bool
  | .ok _ => true
  | _ => false

/-- Whether the level is cleared. -/
def isWon : Res W → Bool
  | .won _ => true
  | _ => false

/-- Whether the game is over. -/
def isLost : Res W → Bool
  | .lost _ => true
  | _ => false

end GenLean.Res
