import GenLean.Solve.Hints
import Step

open GenLean Solve

def hints : Hints Nat World where
  -- On level 2 they lead astray, so that a test can tell that they were followed.
  actions level w := if level == 1 && w.x == 3 && w.y == 1 then [.down, .left] else []
  key level w := if level == 0 then .of (w.x, w.y, w.clock % 7) else .world
  estimate level w := if level == 5 then Mask.count (w.lamps ^^^ wanted) else 0
  subgoals level w :=
    if level == 6 then (List.range 16).map fun i => w.lamps == Mask.rect 9 0 (i + 1) 1 else []
