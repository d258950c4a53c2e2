import GenLean.Regions
import Obj.World

open GenLean

/-- Goes to `ahead` unless it is blocked. Either way it costs a move. -/
def walk (b : Board) (w ahead : World) : Res World :=
  let isBlocked := ahead.cell.meets b.walls || (ahead.cell.meets b.gate && !w.isOpen)
  let next := { if isBlocked then w else ahead with left := w.left - 1 }
  if next.cell.meets b.goal then .won next
  else if next.cell.meets b.pits || next.left == 0 then .lost next
  else .ok next

def step (b : Board) (w : World) : Action → Res World
  | .up => walk b w { w with y := w.y - 1 }
  | .down => walk b w { w with y := w.y + 1 }
  | .left => walk b w { w with x := w.x - 1 }
  | .right => walk b w { w with x := w.x + 1 }
  | .click x y => onRegions [(b.lever, !w.isOpen)] x y (.ok w) fun isOpen => .ok { w with isOpen }
  | .interact => .ok w
  | .undo => .unknown
