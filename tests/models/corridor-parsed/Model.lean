import Levels
import Step
import Rule.Back
import Rule.Fall
import Rule.Walk

open GenLean

def model : Parsed.Model where
  Board := Board
  World := World
  Reading := Reading
  level := level
  step := step
  view := view
  rules := [walk, back, fall]
