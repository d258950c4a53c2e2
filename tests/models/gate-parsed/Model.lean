import Levels
import Step
import Rule.Arrows
import Rule.Lever

open GenLean

def model : Parsed.Model where
  Board := Board
  World := World
  Reading := Reading
  level := level
  step := step
  view w := ⟨w.x, w.y⟩
  rules := [arrowCosts, leverWorks]
