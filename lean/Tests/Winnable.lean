import GenLean.Winnable

namespace Tests
open GenLean

/-- Any two actions win, but `undo` loses. -/
abbrev twoSteps : Model where
  Board := Unit
  World := Bool
  level _ _ := none
  step _ begun action := if action = .undo then .lost begun else cond begun (.won true) (.ok true)
  render _ _ := 0
  rules := []

example : Winnable twoSteps () false := winnable_of_actions [.up, .click 63 63] (by decide +kernel)

example : Winnable twoSteps () false :=
  winnable_of_step .up rfl (.inr rfl) fun _ => winnable_of_step .down rfl (.inl rfl) nofun

-- Too few actions, too many, a loss, and an illegal click in either place.
example : [[], [.up], [.up, .up, .up], [.undo, .up], [.click 64 0, .up], [.up, .click 0 64]].any
    (twoSteps.winsWith () false) = false := by decide +kernel

end Tests
