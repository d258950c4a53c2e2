import Step

open GenLean

def model : Model where
  Board := Nat
  World := World
  level number _ := some (number, {})
  step := step
  render _ _ := 0
  rules := []
