import Levels
import Render
import Step
import Rule.Back
import Rule.Fall
import Rule.Walk

open GenLean

def model : Model where
  Board := Board
  World := World
  level := level
  step := step
  render := render
  rules := [walk, back, fall]
