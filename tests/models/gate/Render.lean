import Obj.World

open GenLean

def render (b : Board) (w : World) : Frame :=
  Frame.filled 5 |>.paint b.walls 3 |>.paint b.pits 8 |>.paint b.goal 14 |>.paint b.lever 11
    |>.paint (if w.isOpen then 0 else b.gate) 12 |>.paint w.cell 9
    |>.paint (Mask.rect 0 60 (4 * w.left) 4) 6
