import GenLean.Draw.Bar
import GenLean.Draw.Frame
import GenLean.Kit.Budget
import GenLean.Kit.Rect

/-! The bar that shows a budget. -/

namespace GenLean.Kit

/-- How a game turns a budget into whole pixels: which part it measures, and whether with Python's
`round`, which takes a tie to the even number, or with `ceil`. To round one part down is to round
the other up. -/
inductive Rounding | roundRemaining | roundSpent | ceilRemaining | ceilSpent

/-- A rectangle of one colour, which another colour covers from one end as a budget is spent. -/
structure Bar where
  area : Rect
  /-- The way in which the spent part grows: `left` if the right end goes first. -/
  grows : Dir
  (colour spentColour : Nat)
  rounding : Rounding := .roundRemaining

namespace Bar

/-- The pixels from one end of a bar to the other. -/
def length (bar : Bar) : Nat :=
  bar.grows.casesOn bar.area.height bar.area.height bar.area.width bar.area.width

/-- All pixels of a bar. -/
def mask (bar : Bar) : Mask := bar.area.mask

/-- Python's `round(n / d)`. -/
private def round (n d : Nat) : Nat := barLength n (Nat.mul 64 d)

/-- How much of a bar's length shows as spent. -/
def spentLength (bar : Bar) (budget : Budget) : Nat :=
  let remaining := Nat.mul bar.length budget.left
  let spent := Nat.mul bar.length budget.spent
  bar.rounding.casesOn (Nat.sub bar.length (round remaining budget.total))
    (round spent budget.total) (Nat.div spent budget.total)
    (Nat.sub bar.length (Nat.div remaining budget.total))

/-- The pixels of the spent part, when it has this length. It stops at the bar's end. -/
def spentMask (bar : Bar) (length : Nat) : Mask :=
  bar.area.casesOn fun x y width height =>
    Fast.force (Nat.sub bar.length length) fun rest =>
      Rect.mask <| bar.grows.casesOn
        ⟨x, Nat.add y rest, width, Nat.sub height rest⟩ ⟨x, y, width, Nat.sub height rest⟩
        ⟨Nat.add x rest, y, Nat.sub width rest, height⟩ ⟨x, y, Nat.sub width rest, height⟩

end Bar

/-- Draws a bar whose spent part has this length. -/
def _root_.GenLean.Frame.drawBarSpent (frame : Frame) (bar : Bar) (length : Nat) : Frame :=
  Frame.paint (Frame.paint frame bar.mask bar.colour) (bar.spentMask length) bar.spentColour

/-- Draws a bar for a budget. -/
def _root_.GenLean.Frame.drawBar (frame : Frame) (bar : Bar) (budget : Budget) : Frame :=
  Fast.force (bar.spentLength budget) (frame.drawBarSpent bar)

end GenLean.Kit
