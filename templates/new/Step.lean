import Obj.World

/-! What each action does. -/

open GenLean Kit

/-- The result of an action: `.ok`, `.won` or `.lost` with the next world, or `.unknown`. Nothing is
claimed of an attempt from its first `.unknown` on. -/
def step (b : Board) (w : World) (action : Action) : Res World :=
  match b.number, w.moves, action with
  | {{ starter.level }}, 0, {{ starter.action }} => .{{ starter.result.0 }} { w with moves := 1 }
  -- Next: describe an action everywhere, as in
  -- `| _, _, .right => .ok { w with player := w.player.moved .right 1 }`.
  -- The actions are `.up`, `.down`, `.left`, `.right`, `.interact`, `.click x y` and `.undo`.
  | _, _, _ => .unknown
