import GenLean.Solve.Drop

/-! The default tactics, on each way to write clicks, and the moves that come of them. -/

namespace Tests.Moves
open GenLean Solve

/-- The results of the clicks, which follow those of the keys. -/
def clicks {B : Type} {step : B → Nat → Action → Res Nat} (moves : Moves step) (b : B)
    (w : Nat) : List (Res Nat) :=
  (moves.results b w).drop keys.length

def pay : Res Nat → Res Nat
  | .ok w => .ok (w + 100)
  | other => other

/-! Clicks that are all alike. -/

def chained (_ : Unit) (w : Nat) (a : Action) : Res Nat :=
  if a == .up then .ok (w + 1) else if a = .down then .won w else .ok w

def bounded (_ : Unit) (w : Nat) : Action → Res Nat
  | .click x y => if x < 64 ∧ y < 64 then .ok w else .unknown
  | _ => .won w

def refusing (_ : Unit) (w : Nat) : Action → Res Nat
  | .click x y => if x > 63 || y ≥ 64 then .unknown else .ok w
  | _ => .won w

def lawful (b : Unit) (w : Nat) (a : Action) : Res Nat :=
  if a.legal then chained b w a else .unknown

def strict (b : Unit) (w : Nat) (a : Action) : Res Nat := cond (!a.legal) .unknown (chained b w a)

def costly (b : Unit) (w : Nat) (a : Action) : Res Nat := pay (chained b w a)

example : Help chained Unit Nat := .ofKeys chained
example : Help chained Unit Nat := .ofKeys chained fun _ _ _ _ => rfl
example := Help.ofKeys costly

example : [clicks (.ofKeys chained) () 5, clicks (.ofKeys bounded) () 5,
    clicks (.ofKeys refusing) () 5, clicks (.ofKeys lawful) () 5, clicks (.ofKeys strict) () 5,
    clicks (.ofKeys costly) () 5] =
    [[.ok 5], [.ok 5], [.ok 5], [.ok 5], [.ok 5], [.ok 105]] := by decide +kernel

/-! Clicks on regions, which are the board. -/

abbrev Board := List (Mask × Nat)

def direct (b : Board) (w : Nat) : Action → Res Nat
  | .click x y => onRegions b x y (.ok w) fun n => .ok (w + n)
  | _ => .unknown

def press (b : Board) (w x y : Nat) : Res Nat := onRegions b x y (.ok w) fun n => .ok (w + n)

def helped (b : Board) (w : Nat) : Action → Res Nat
  | .click x y => press b w x y
  | _ => .unknown

def wrapped (b : Board) (w : Nat) (a : Action) : Res Nat :=
  if w > 9 then .lost w else if !a.legal then .unknown else
  match a with
  | .click x y => pay (onRegions b x y (.ok w) fun n => .ok (w + n))
  | _ => .unknown

def lookedUp (b : Board) (w : Nat) : Action → Res Nat
  | .click x y => .ok (w + (regionAt ((Mask.pixel w 9, 7) :: b) x y).getD 0)
  | _ => .unknown

def buried (b : Board) (w : Nat) : Action → Res Nat
  | .click x y => pay (press b w x y)
  | _ => .unknown

def named : Moves buried :=
  .ofRegions buried (regions := fun b _ => b) (click := fun _ w target =>
    pay (match target with | some n => .ok (w + n) | none => .ok w))

def namedByElim : Moves buried :=
  .ofRegions buried (regions := fun b _ => b)
    (click := fun _ w target => pay (target.elim (.ok w) fun n => .ok (w + n)))

def opened : Moves buried := .ofRegions buried <| by
  intro b w x y target _ _ found
  simp only [buried, press, onRegions]
  rw [found]

def two : Board := [(Mask.rect 0 0 4 4, 1), (Mask.rect 2 2 4 4, 2)]

example : clicks (.ofRegions direct) two 5 = [.ok 6, .ok 7, .ok 5] := by decide +kernel
example : clicks (.ofRegions helped) two 5 = [.ok 6, .ok 7, .ok 5] := by decide +kernel
example : clicks (.ofRegions wrapped) two 5 = [.ok 106, .ok 107, .ok 105] := by decide +kernel
example : clicks (.ofRegions lookedUp) two 5 = [.ok 12, .ok 6, .ok 7, .ok 5] := by decide +kernel
example : clicks named two 5 = [.ok 106, .ok 107, .ok 105] := by decide +kernel
example : clicks opened two 5 = [.ok 106, .ok 107, .ok 105] := by decide +kernel

-- No click hits a region that is empty, hidden or off the screen.
example : clicks (.ofRegions direct)
    (two ++ [(0, 3), (Mask.rect 1 2 5 2, 4), (Mask.rect 0 64 4 4, 5)]) 0 =
    [.ok 1, .ok 2, .ok 0] := by decide +kernel

-- No click misses regions that cover the screen.
example : clicks (.ofRegions direct) [(Mask.rect 0 0 64 32, 1), (Mask.rect 0 32 64 32, 2)] 0 =
    [.ok 1, .ok 2] := by decide +kernel

#guard clicks (.ofRegions wrapped) two 5 == [.ok 106, .ok 107, .ok 105]

example : Moves direct := by
  fail_if_success exact .ofKeys direct
  exact .ofRegions direct

end Tests.Moves
