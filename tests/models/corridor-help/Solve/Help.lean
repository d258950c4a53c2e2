import GenLean.Solve.Help
import Step

open GenLean Solve

/-- It makes no difference where a click lands. -/
def help : Help step Board World := Help.ofKeys step
