import Obj.World

open GenLean

def render (b : Board) (w : World) : Frame :=
  ((Frame.filled 5).paint (Mask.pixel b.flag 10) 8).paint (Mask.pixel w.x 10) 9
