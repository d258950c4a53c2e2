import GenLean.Kit.Flood

/-!
Shortest paths on a mask, by steps up, down, left and right.

A path starts anywhere on the screen, and each of its steps lands on `ground`. The search spreads
from all the goals at once until it meets the start.
-/

namespace GenLean.Mask
open Kit

/-- Widens the zone round the goals by one step, unless it has the start or cannot grow. -/
def path.tick (ground : Mask) (start : Point) (state : Mask × List Mask) :
    Option (Mask × List Mask) :=
  state.casesOn fun zone nearer => cond (start.isIn zone) none <|
    (flood.tick ground .sides zone).casesOn none fun wider => some (wider, zone :: nearer)

/-- For a start `n` steps from a goal, the pixels within `n - 1` steps of one, then those within
`n - 2`, and so on down to the goals themselves. -/
def path.zones (ground : Mask) (start : Point) (goals : Mask) : Option (List Mask) :=
  start.force fun start => force (Nat.lor ground start.pixel) fun ground =>
    force (Nat.land goals ground) fun goals =>
      (runTicks (Nat.succ ground) (path.tick ground start) (goals, [])).bind fun state =>
        cond (start.isIn state.1) (some state.2) none

/-- The first direction of `order` in which a step from `start` lands in `zone`. -/
def path.towards (order : List Dir) (start : Point) (zone : Mask) : Dir :=
  let choose (dirs : List Dir) (otherwise : Dir) :=
    Fast.fold dirs otherwise fun d rest => ((start.moved d 1).isIn zone).casesOn rest d
  choose order (choose Dir.all .up)

/-- The steps from a point into each of the zones in turn. -/
def path.follow (order : List Dir) (zones : List Mask) : Point → List Dir :=
  Fast.fold zones (fun _ => []) fun zone rest p =>
    let d := towards order p zone
    d :: (p.moved d 1).force rest

/-- The fewest steps from `start` to a pixel of `goals`, if there is a way. -/
def pathLength (ground : Mask) (start : Point) (goals : Mask) : Option Nat :=
  (path.zones ground start goals).map Fast.length

/-- A shortest path from `start` to a pixel of `goals`, if there is one. Of the steps that are
equally good it always takes the first in `order`, as a search with a queue does when it tries
neighbours in that order. Directions that `order` lacks come last. -/
def path (ground : Mask) (start : Point) (goals : Mask) (order : List Dir := Dir.all) :
    Option (List Dir) :=
  (path.zones ground start goals).map fun zones => path.follow order zones start

/-- The first step of `path`. There is none if there is no way, or if `start` is a goal. -/
def firstStep (ground : Mask) (start : Point) (goals : Mask) (order : List Dir := Dir.all) :
    Option Dir :=
  (path.zones ground start goals).bind fun zones => zones.head?.map (path.towards order start)

end GenLean.Mask
