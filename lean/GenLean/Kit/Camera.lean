import GenLean.Kit.Placed

/-!
The engine's camera. It looks at a rectangle of the plane, enlarges that by the largest whole factor
that fits the screen, and centres it. An odd pixel of border goes to the right or the bottom.
-/

namespace GenLean.Kit

/-- The rectangle of the plane that the screen shows. Its sides are from 1 to 64. -/
structure Camera where
  /-- The top left point of the view. To scroll, move it. -/
  corner : Point := ⟨0, 0⟩
  width : Nat := 64
  height : Nat := 64
deriving DecidableEq, Repr

namespace Camera

/-- The side of the square of pixels that shows one point. -/
def scale (camera : Camera) : Nat :=
  Nat.div 64 (Nat.add camera.width (Nat.sub camera.height camera.width))

/-- The pixel at which the view begins, inside the border. -/
def inset (camera : Camera) : Point :=
  ⟨Nat.div (Nat.sub 64 (Nat.mul camera.width camera.scale)) 2,
    Nat.div (Nat.sub 64 (Nat.mul camera.height camera.scale)) 2⟩

/-- The pixels that show a mask or a frame of the view, which has a pixel for each point and
`corner` at its top left. -/
def project (camera : Camera) (view : Mask) : Mask :=
  let visible := Nat.land view (Nat.mul (Mask.rect 0 0 camera.width camera.height) 15)
  Fast.force camera.scale fun scale =>
    Mask.move (cond (Nat.beq scale 1) visible (Mask.scale visible scale))
      camera.inset.x camera.inset.y

/-- The screen that shows a frame of the view, within a border of one colour. -/
def screen (camera : Camera) (view : Frame) (border : Nat) : Frame :=
  let inside := Mask.rect camera.inset.x camera.inset.y
    (Nat.mul camera.width camera.scale) (Nat.mul camera.height camera.scale)
  Frame.paint (camera.project view) (Mask.minus Mask.all inside) border

/-- The screen that shows things by their layers on a background, within a border. -/
def render (camera : Camera) (things : List Placed) (background border : Nat) : Frame :=
  camera.corner.force fun origin =>
    let view := Fast.foldl (Placed.inOrder things) (Frame.filled background) fun view thing =>
      view.draw (thing.seenFrom origin)
    camera.screen view border

/-- The top left pixel of the square that shows a point of the plane, if the point is in view. -/
def toScreen (camera : Camera) (point : Point) : Option Point :=
  let x := Nat.sub point.x camera.corner.x
  let y := Nat.sub point.y camera.corner.y
  cond (Nat.ble camera.corner.x point.x && Nat.ble camera.corner.y point.y &&
      Nat.blt x camera.width && Nat.blt y camera.height)
    (Point.force ⟨Nat.add camera.inset.x (Nat.mul x camera.scale),
      Nat.add camera.inset.y (Nat.mul y camera.scale)⟩ some) none

/-- The point of the plane that a pixel shows, and so that a click hits. The border shows none. -/
def toPlane (camera : Camera) (pixel : Point) : Option Point :=
  let x := Nat.div (Nat.sub pixel.x camera.inset.x) camera.scale
  let y := Nat.div (Nat.sub pixel.y camera.inset.y) camera.scale
  cond (Nat.ble camera.inset.x pixel.x && Nat.ble camera.inset.y pixel.y &&
      Nat.blt x camera.width && Nat.blt y camera.height)
    (Point.force ⟨Nat.add camera.corner.x x, Nat.add camera.corner.y y⟩ some) none

end Camera
end GenLean.Kit
