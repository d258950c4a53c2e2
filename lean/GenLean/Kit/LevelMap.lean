import GenLean.Draw.Sprite
import GenLean.Kit.Points

/-!
Levels written as small maps, with one character or one digit for each cell.

Reading text is slow in the kernel, so do it in `level` and keep the masks in the board.
-/

namespace GenLean.Kit

/-- At most 64 by 64 cells, each with an ASCII character. -/
structure LevelMap where
  (width height : Nat)
  /-- The two hexadecimal digits of each cell's character code, with a pixel for a cell. -/
  (high low : Frame)
deriving DecidableEq, Repr

namespace LevelMap

/-- The bytes of a row. `String.toList` would decode them, at five times the cost. -/
private def bytes (row : String) : List UInt8 := row.toByteArray.data.toList

/-- The frame of one digit from each byte of the rows, without what is off the screen. -/
private def digits (rows : List String) (digit : Nat → Nat) : Frame :=
  Nat.land (Nat.mul Mask.all 15) <| Fast.fold rows 0 fun row below =>
    let line := Fast.fold (bytes row) 0 fun byte rest =>
      Nat.add (digit byte.toNat) (Nat.mul 16 rest)
    Nat.lor (Nat.mod line (Nat.shiftLeft 1 256)) (Nat.shiftLeft below 256)

/-- Reads a map from its rows, as in `ofText ["#####", "#.@.#"]`. Its width is that of the longest
row, and a shorter row has no character in its last cells. -/
def ofText (rows : List String) : LevelMap :=
  ⟨Fast.fold rows 0 fun row widest => Nat.add widest (Nat.sub (Fast.length (bytes row)) widest),
    Fast.length rows, digits rows (Nat.div · 16), digits rows (Nat.mod · 16)⟩

/-- Reads a map from one hexadecimal digit a cell, as in `ofDigits 5 [0x11111, 0x10201]`. The digits
become the characters '0' to '9' and 'a' to 'f'. -/
def ofDigits (width : Nat) (rows : List Nat) : LevelMap :=
  let cells := Mask.rect 0 0 width (Fast.length rows)
  Fast.force (Mask.ofRows width rows) fun digits =>
    let middle := Nat.lor (Nat.shiftRight digits 1) (Nat.shiftRight digits 2)
    let letters := Nat.land cells (Nat.land (Nat.shiftRight digits 3) middle)
    ⟨width, Fast.length rows, Nat.mul 3 (Nat.add cells letters), Nat.sub digits (Nat.mul 9 letters)⟩

/-- The cells that have a character, as a mask with a pixel for a cell. -/
def maskOf (map : LevelMap) (symbol : Char) : Mask :=
  Fast.force symbol.toNat fun code => cond (Nat.beq code 0 || Nat.ble 128 code) 0 <|
    Nat.land (map.high.maskOf (Nat.div code 16)) (map.low.maskOf (Nat.mod code 16))

/-- The cells that have a character, in reading order. -/
def pointsOf (map : LevelMap) (symbol : Char) : List Point := (map.maskOf symbol).points

/-- The first cell that has a character, if any has. -/
def find? (map : LevelMap) (symbol : Char) : Option Point := (map.maskOf symbol).firstPoint

end LevelMap
end GenLean.Kit
