import Obj.World

open GenLean

/-- Walks to column `x`, and remembers the way back. -/
def World.goTo (w : World) (x : Nat) : World := ⟨x, w.x :: w.trail, w.moves + 1⟩

/-- Takes back the last walk, if there is one. -/
def World.undo (w : World) : World :=
  match w.trail with
  | x :: trail => ⟨x, trail, w.moves + 1⟩
  | [] => w

def step (b : Board) (w : World) : Action → Res World
  | .right => if w.x + 1 = b.flag then .won (w.goTo (w.x + 1)) else .ok (w.goTo (w.x + 1))
  | .left => .ok (w.goTo (w.x - 1))
  | .down => .lost w
  | .undo => .ok w.undo
  | _ => .ok w
