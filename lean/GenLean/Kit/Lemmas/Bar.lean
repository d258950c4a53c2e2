import GenLean.Kit.Bar

/-! What a bar shows, for proofs. -/

namespace GenLean.Kit

theorem _root_.GenLean.Frame.drawBar_eq (frame : Frame) (bar : Bar) (budget : Budget) :
    frame.drawBar bar budget = (frame.paint bar.mask bar.colour).paint
      (bar.spentMask (bar.spentLength budget)) bar.spentColour := rfl

end GenLean.Kit
