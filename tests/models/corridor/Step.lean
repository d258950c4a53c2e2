import Obj.World

open GenLean

def step (b : Board) (w : World) : Action → Res World
  | .right => if w.x + 1 = b.flag then .won ⟨w.x + 1⟩ else .ok ⟨w.x + 1⟩
  | .left => .ok ⟨w.x - 1⟩
  | .down => .lost w
  | .undo => .unknown
  | _ => .ok w
