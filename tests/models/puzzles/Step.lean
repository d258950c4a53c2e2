import GenLean

open GenLean

/-- Its flag is stored apart from its pointer, in a part of the object whose size varies. -/
structure Dial where
  name : Nat
  isOn : Bool
deriving DecidableEq, Repr

structure World where
  (x y clock : Nat := 0)
  fuel : Nat := 6
  trail : List (Nat × Nat) := []
  dials : List Dial := [⟨0, false⟩, ⟨0, false⟩, ⟨0, false⟩]
  lamps : Mask := 0
  ballast : Nat := 0
deriving DecidableEq, Repr

def World.walk (w : World) : Action → World
  | .up => { w with y := w.y - 1 }
  | .down => { w with y := min 9 (w.y + 1) }
  | .left => { w with x := w.x - 1 }
  | .right => { w with x := min 9 (w.x + 1) }
  | _ => w

def winsIf (isWon : Bool) (w : World) : Res World := if isWon then .won w else .ok w

/-- The far corner is 18 steps away, and wins at every seventh. No two ways give the same world. -/
def clocked (w : World) : Action → Res World
  | .undo => .ok <| match w.trail with
    | (x, y) :: trail => { w with x, y, trail }
    | [] => w
  | .click _ _ => .ok w
  | a =>
    let next := { w.walk a with clock := w.clock + 1, trail := (w.x, w.y) :: w.trail }
    winsIf (next.x == 9 && next.y == 9 && next.clock % 7 == 0) next

/-- The fuel lasts only by way of the pump at (3, 1). -/
def fuelled (w : World) (a : Action) : Res World :=
  let next := w.walk a
  if w.fuel == 0 then .lost w
  else winsIf (next.x == 8 && next.y == 0)
    { next with fuel := if next.x == 3 && next.y == 1 then 6 else w.fuel - 1 }

def dialled (w : World) (a : Action) : Res World :=
  let turned := (w.dials.take 1).map fun dial => { dial with isOn := !dial.isOn }
  let dials := if a == .interact then w.dials.drop 1 ++ turned else w.dials
  winsIf (dials.all (·.isOn)) { w with dials }

/-- The winning pixel does nothing until a button has been pressed twelve times. -/
def hidden (w : World) : Action → Res World
  | .click 41 63 => winsIf (w.x == 12) w
  | .click x y => .ok (if x < 5 && y < 5 then { w with x := (w.x + 1) % 13 } else w)
  | _ => .ok w

/-- Every click gives another world. Six squares must be hit in turn. -/
def aimed (w : World) : Action → Res World
  | .click x y =>
    let isHit := x / 10 == w.lamps && y / 10 == 5 - w.lamps
    winsIf (isHit && w.lamps == 5) { w with x, y, lamps := w.lamps + isHit.toNat }
  | _ => .ok w

def wanted : Mask := Mask.rect 9 0 16 1

/-- A click turns one of 32 lamps on or off, and 16 are wanted. -/
def lit (w : World) : Action → Res World
  | .click x _ =>
    let lamps := w.lamps ^^^ Mask.pixel (x / 2) 0
    winsIf (lamps == wanted) { w with lamps }
  | _ => .ok w

/-- The same, in worlds of 400 kB. -/
def heavy (w : World) (a : Action) : Res World :=
  match lit w a with
  | .ok next => .ok { next with ballast := (next.lamps + 1) <<< 3_200_000 }
  | other => other

def unfinished (w : World) (a : Action) : Res World :=
  if w.x == 3 && a == .interact then .unknown else .ok (w.walk a)

def faulty (w : World) (a : Action) : Res World := .ok { w.walk a with y := #[0, 0, 0][w.x]! }

/-- Three buttons type a code, in a list that only grows. -/
def typed (w : World) : Action → Res World
  | .click x _ =>
    let trail := (x / 22, 0) :: w.trail
    if trail.length > 30 then .lost w
    else winsIf ((trail.take 4).map (·.1) == [2, 0, 1, 2]) { w with trail }
  | _ => .ok w

def looping (w : World) (_ : Action) : Res World :=
  .ok { w with x := (10 ^ 15 + w.x).fold (fun i _ sum => (sum + i) % 7) 0 }

def depth : Nat → Nat
  | 0 => 0
  | n + 1 => (depth n + n) % 7

def deep (w : World) (_ : Action) : Res World := .ok { w with x := depth (10 ^ 15 + w.x) }

/-- Down wins at once, but the game does not offer it. -/
def unoffered (w : World) (a : Action) : Res World :=
  winsIf (a == .down || (w.walk a).x == 3) (w.walk a)

def step : Nat → World → Action → Res World
  | 0 => clocked
  | 1 => fuelled
  | 2 => dialled
  | 3 => hidden
  | 4 => aimed
  | 5 => lit
  | 6 => lit
  | 7 => heavy
  | 8 => unfinished
  | 9 => faulty
  | 10 => unoffered
  | 11 => typed
  | 12 => looping
  | _ => deep
