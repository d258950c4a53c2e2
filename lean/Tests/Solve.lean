import GenLean.Solve.Distances
import GenLean.Solve.Packed

/-! What the kernel makes of a table of distances and of a packing, right or wrong. -/

namespace Tests.Solve
open GenLean GenLean.Solve

/-- A walk over two pages, with a win past state 69 and a dead end at state 80. -/
def walk (s : Nat) : List (Res Nat) :=
  if s == 80 then [.ok 80] else [.ok (s - 1), .ok 80, .lost 0, if s == 69 then .won 0 else .ok (s + 1)]

def table := Distances.of 81 walk [0]

#guard [0, 63, 64, 69, 70, 80, 500].map table.get == [70, 7, 6, 1, 0, 255, 0]
#guard table.checks walk == [true, true]

def raised (page state : Nat) : Distances := ⟨table.pages.modify page (· + 256 ^ state)⟩

-- Too far from the next state, from the next page, and from the win.
#guard [raised 0 0, raised 0 63, raised 1 5].all fun wrong => (wrong.checks walk).contains false
-- The states of a page that is left out count as won.
#guard (Distances.checks ⟨table.pages.take 1⟩ walk).contains false

example : Distances.checks ⟨[0x010203]⟩ (fun s => [if s == 2 then .won 0 else .ok (s + 1)]) = [true] := by
  decide +kernel

example : packedMoves (fun s => [.ok (s + 1), .ok (s + 4)]) (· % 4) id 1 = [.ok 2, .won 1] := by
  decide +kernel

end Tests.Solve
