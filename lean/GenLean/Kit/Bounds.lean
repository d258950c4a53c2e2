import GenLean.Kit.Points
import GenLean.Kit.Rect

/-! The rectangle round a mask. -/

namespace GenLean.Mask
open Kit

/-- Copies each bit to the place `gap` bits below it. -/
private def echo (gap bits : Nat) : Nat := Nat.lor bits (Nat.shiftRight bits gap)

/-- Copies each pixel to the 63 before it in reading order. -/
private def smearBack (mask : Mask) : Mask :=
  echo 4 <| echo 8 <| echo 16 <| echo 32 <| echo 64 <| echo 128 mask

/-- Copies each pixel to all those above it. -/
private def smearUp (mask : Mask) : Mask :=
  echo 256 <| echo 512 <| echo 1024 <| echo 2048 <| echo 4096 <| echo 8192 mask

/-- The last point of a mask, if the column of that point is full above it. -/
private def lastPoint (mask : Mask) : Point :=
  firstPixel.point (minus (smearBack mask) (Nat.shiftRight (smearBack mask) 4))

/-- The smallest rectangle that holds a mask. That of the empty mask is `⟨0, 0, 0, 0⟩`. -/
def bounds (mask : Mask) : Rect :=
  force mask fun mask => cond (Nat.beq mask 0) ⟨0, 0, 0, 0⟩ <|
    let raised := smearUp mask
    let columns := Nat.land raised (rect 0 0 64 1)
    Fast.force (firstPixel.point (firstPixel columns)).x fun left =>
    Fast.force (firstPixel.point (firstPixel mask)).y fun top =>
    Fast.force (Nat.sub (Nat.succ (lastPoint columns).x) left) fun width =>
    Fast.force (Nat.sub (Nat.succ (lastPoint raised).y) top) fun height =>
      ⟨left, top, width, height⟩

end GenLean.Mask
