import GenLean
import GenLean.Kit.Bar
import GenLean.Kit.Budget
import GenLean.Kit.Dir
import GenLean.Kit.Effect
import GenLean.Kit.Grid
import GenLean.Kit.Input
import GenLean.Kit.Operators
import GenLean.Kit.Point
import GenLean.Kit.Rect

/-!
The parts that games have in common, for `open GenLean Kit`. A sealed file holds every module that
its model imports, so a finished model is checked sooner if it imports only those that it uses.
-/
