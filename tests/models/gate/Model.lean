import Levels
import Render
import Step
import Rule.Arrows
import Rule.Lever

/-! The model of the small game in `tests/environment_files`. -/

open GenLean

def model : Model where
  Board := Board
  World := World
  level := level
  step := step
  render := render
  rules := [arrowCosts, leverWorks]
