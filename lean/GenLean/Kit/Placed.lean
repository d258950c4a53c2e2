import GenLean.Draw.Sprite
import GenLean.Kit.Point

/-!
Sprites with a place and a layer, in a plane that has no right or bottom edge.

Where things go above or to the left of the screen, add a margin to every position and start the
camera there. `Int` would cost the kernel ten times as much.
-/

namespace GenLean.Kit

/-- A sprite somewhere in the plane. -/
structure Placed where
  /-- The sprite, built at the top left. -/
  sprite : Sprite
  /-- Where its top left corner stands. -/
  corner : Point
  /-- Higher layers are drawn over lower ones. -/
  layer : Nat := 0
deriving DecidableEq, Repr

namespace Placed

/-- Moves a mask or a frame from `corner` to a screen whose top left pixel is at `origin`. -/
private def seen (mask : Mask) (corner origin : Point) : Mask :=
  (origin - corner).force fun cut => (corner - origin).force fun place =>
    cond (Nat.ble (Nat.lor (Nat.lor cut.x cut.y) (Nat.lor place.x place.y)) 63)
      (Mask.shift mask cut.x cut.y place.x place.y) 0

/-- What a screen shows of a thing when its top left pixel is at `origin`. -/
def seenFrom (thing : Placed) (origin : Point) : Sprite :=
  ⟨seen thing.sprite.shape thing.corner origin, seen thing.sprite.colours thing.corner origin⟩

/-- Whether a thing has a pixel at a point of the plane. -/
def covers (thing : Placed) (point : Point) : Bool :=
  Nat.ble thing.corner.x point.x && Nat.ble thing.corner.y point.y &&
    (point - thing.corner).isIn thing.sprite.shape

/-- Whether two things share a point of the plane, whatever their layers. -/
def overlaps (thing other : Placed) : Bool :=
  Mask.meets thing.sprite.shape (other.seenFrom thing.corner).shape

/-- Puts a thing under all those of its own layer and above, in a list that is in drawing order. -/
noncomputable def inOrder.insert (thing : Placed) (things : List Placed) : List Placed :=
  things.rec [thing] fun next rest inserted =>
    (Nat.ble thing.layer next.layer).casesOn (next :: inserted) (thing :: next :: rest)

/-- What the interpreter runs for `inOrder.insert`. -/
def inOrder.compiledInsert (thing : Placed) : List Placed → List Placed
  | [] => [thing]
  | next :: rest =>
    cond (Nat.ble thing.layer next.layer) (thing :: next :: rest)
      (next :: compiledInsert thing rest)

@[csimp] theorem inOrder.insert_eq_compiledInsert : @insert = @compiledInsert := by
  funext thing things
  induction things with
  | nil => rfl
  | cons next rest ih =>
    rw [compiledInsert, ← ih]
    change ((Nat.ble thing.layer next.layer).casesOn (next :: insert thing rest)
      (thing :: next :: rest) : List Placed) = _
    cases Nat.ble thing.layer next.layer <;> rfl

/-- Sorts things into drawing order: by layer, and as they are listed within a layer. -/
def inOrder (things : List Placed) : List Placed := Fast.fold things [] inOrder.insert

/-- The item that is drawn on top at a point: of those that cover it, the last in the highest layer.
The engine gives a click to the first in that layer, so reverse the list for clicks. -/
def topAt {α : Type} (items : List α) (place : α → Placed) (point : Point) : Option α :=
  Fast.fold (Fast.filter items fun item => (place item).covers point) none fun item later =>
    later.casesOn (some item) fun top =>
      some (cond (Nat.ble (place item).layer (place top).layer) top item)

end Placed
end GenLean.Kit
