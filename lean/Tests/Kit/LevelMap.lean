import GenLean.Kit.LevelMap
import Tests.Kit.PerPixel

namespace Tests.LevelMap
open GenLean Kit

def maze : LevelMap := .ofText ["####", "#.@ #", "", "@3"]

example : (maze.width, maze.height) = (5, 4) := by decide +kernel
example : maze.maskOf '#' = Mask.ofRows 5 [0x11110, 0x10001] := by decide +kernel
example : ['@', ' ', '3', 'x'].map maze.pointsOf = [[⟨2, 1⟩, ⟨0, 3⟩], [⟨3, 1⟩], [⟨1, 3⟩], []] := by
  decide +kernel
example : ['@', 'x'].map maze.find? = [some ⟨2, 1⟩, none] := by decide +kernel

-- No cell has a character that is not ASCII, or the one that stands for no character.
example : ['\x00', 'é', 'ģ', '█'].map maze.maskOf = [0, 0, 0, 0] := by decide +kernel

example : LevelMap.ofDigits 8 [0x01234567, 0x89abcdef, 0] =
    .ofText ["01234567", "89abcdef", "00000000"] := by decide +kernel
example : LevelMap.ofText [] = .ofDigits 0 [] := by decide +kernel

def symbolAt (x y : Nat) : Char := Char.ofNat (32 + (x * x + 7 * y) % 95)

-- What is past the screen is dropped, and does not wrap.
#guard
  let map := LevelMap.ofText <| (List.range 66).map fun y =>
    String.ofList ((List.range 67).map (symbolAt · y))
  [' ', '#', '0', 'A', 'o', '~'].all fun c => map.maskOf c == maskWhere (symbolAt · · == c)

end Tests.LevelMap
