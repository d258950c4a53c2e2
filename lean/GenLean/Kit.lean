import GenLean
import GenLean.Kit.Bar
import GenLean.Kit.Bounds
import GenLean.Kit.Budget
import GenLean.Kit.Camera
import GenLean.Kit.Dir
import GenLean.Kit.Disc
import GenLean.Kit.Effect
import GenLean.Kit.Flood
import GenLean.Kit.Force
import GenLean.Kit.Grid
import GenLean.Kit.Input
import GenLean.Kit.LevelMap
import GenLean.Kit.Objects
import GenLean.Kit.Operators
import GenLean.Kit.Outline
import GenLean.Kit.Path
import GenLean.Kit.Placed
import GenLean.Kit.Point
import GenLean.Kit.Points
import GenLean.Kit.Rect
import GenLean.Kit.Ticks
import GenLean.Kit.Tiles
import GenLean.Kit.Transform
import GenLean.Kit.Undo

/-! The parts that games have in common, for `open GenLean Kit`. -/
