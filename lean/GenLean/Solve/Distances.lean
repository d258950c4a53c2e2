import GenLean.Solve.Help

/-!
A table of how far each state of a small game is from a win, for a lower bound in a larger one.

The small game may be a piece on its own, or the level with some obstacles gone. Its states are the
numbers below some size. The interpreter fills the table, and the kernel checks only that no move
gains more than one, so a wrong table proves nothing false.
-/

namespace GenLean.Solve

/-- A byte for each state, in pages of 64. Beyond them every distance is 0. -/
structure Distances where
  pages : List Nat
deriving DecidableEq, Repr

namespace Distances

/-- The fewest moves that win from a state, or 255 where that is more. -/
def get (table : Distances) (s : Nat) : Nat :=
  Fast.force s fun s => Fast.force (Nat.div s 64) fun page =>
    Nat.mod (Nat.shiftRight (Fast.getD table.pages page 0) (Nat.mul 8 (Nat.mod s 64))) 256

/-- The states below `size` that `starts` can lead to, and for each the states that lead to it. A
win counts as state `size`. -/
private def sources (size : Nat) (moves : Nat → List (Res Nat)) (starts : List Nat) :
    Array Bool × Array (List Nat) := Id.run do
  let mut met := Array.replicate size false
  let mut sources := Array.replicate (size + 1) []
  let mut waiting := starts
  for _ in [0:size] do
    let s :: rest := waiting.dropWhile (met.getD · true) | break
    met := met.set! s true
    waiting := rest
    for result in moves s do
      match result with
      | .ok next => (sources, waiting) := (sources.modify (min next size) (s :: ·), next :: waiting)
      | .won _ => sources := sources.modify size (s :: ·)
      | _ => pure ()
  return (met, sources)

/-- The table of the states that `starts` can lead to. The others get 0, which costs no check. -/
def of (size : Nat) (moves : Nat → List (Res Nat)) (starts : List Nat) : Distances := Id.run do
  let (met, sources) := sources size moves starts
  let mut far := met.map (cond · 255 0)
  let mut layer := [size]
  for distance in [1:255] do
    let nearer := layer
    layer := []
    for s in nearer.flatMap (sources.getD · []) do
      if far.getD s 0 == 255 then (far, layer) := (far.set! s distance, s :: layer)
  return ⟨(List.range ((size + 63) / 64)).map fun page =>
    (far.extract (64 * page) (64 * page + 64)).foldr (fun own later => own + 256 * later) 0⟩

/-- Whether no move from a state gains more than one. -/
def isSoundAt (table : Distances) (moves : Nat → List (Res Nat)) (s : Nat) : Bool :=
  Fast.force (table.get s) fun far => (Nat.ble far 1).casesOn
    (Fast.all (moves s) fun result => result.casesOn
      (fun next => Nat.ble far (Nat.succ (table.get next))) (fun _ => false) (fun _ => true) true)
    true

/-- Checks the first `count` states from `first` on. -/
def isSoundFrom (table : Distances) (moves : Nat → List (Res Nat)) (first count : Nat) : Bool :=
  Fast.loop count true fun i rest =>
    (Fast.force (Nat.add first i) (table.isSoundAt moves)).casesOn false rest

/-- One check for each page, to be listed among those of a help. -/
def checks (table : Distances) (moves : Nat → List (Res Nat)) : List Bool :=
  Fast.loop (Fast.length table.pages) [] fun page rest =>
    (Nat.beq (Fast.getD table.pages page 0) 0 || table.isSoundFrom moves (64 * page) 64) :: rest

variable {table : Distances} {moves : Nat → List (Res Nat)}

theorem isSoundAt_of_isSoundFrom {first count i : Nat} (below : i < count)
    (sound : table.isSoundFrom moves first count = true) :
    table.isSoundAt moves (first + i) = true := by
  induction count with
  | zero => cases below
  | succ count ih =>
    change ((table.isSoundAt moves (first + count)).casesOn false
      (table.isSoundFrom moves first count) : Bool) = true at sound
    cases last : table.isSoundAt moves (first + count) <;> rw [last] at sound
    · cases sound
    · exact (Nat.lt_succ_iff_lt_or_eq.1 below).elim (ih · sound) (· ▸ last)

theorem isSoundAt_of_passed (passed : Passed (table.checks moves)) (s : Nat) :
    table.isSoundAt moves s = true := by
  by_cases empty : table.pages.getD (s / 64) 0 = 0
  · have zero : table.get s = 0 := by
      change (Fast.getD table.pages (s / 64) 0 >>> _) % 256 = 0
      rw [Fast.getD_eq, empty, Nat.zero_shiftRight]
    rw [isSoundAt, zero]
    rfl
  · have inside : s / 64 < Fast.length table.pages := by grind [Fast.length_eq]
    have page := passed _ (mem_loop (fun _ _ => .tail _) (.inr ⟨inside, fun _ => .head _⟩))
    simp only [Fast.getD_eq, Bool.or_eq_true, Nat.beq_eq, empty, false_or] at page
    exact Nat.div_add_mod s 64 ▸ isSoundAt_of_isSoundFrom (Nat.mod_lt s (by decide)) page

private theorem allows (passed : Passed (table.checks moves)) {s : Nat} {result : Res Nat}
    (move : result ∈ moves s) : table.get s ≤ 1 ∨ (result.casesOn
      (fun next => Nat.ble (table.get s) (table.get next + 1)) (fun _ => false) (fun _ => true)
      true : Bool) = true := by
  have sound := isSoundAt_of_passed passed s
  rw [isSoundAt, Fast.force_eq, Fast.all_eq] at sound
  cases near : Nat.ble (table.get s) 1 <;> rw [near] at sound
  · exact .inr (List.all_eq_true.1 sound _ move)
  · exact .inl (Nat.le_of_ble_eq_true near)

/-- A move gains at most one. -/
theorem get_le_of_ok (passed : Passed (table.checks moves)) {s next : Nat}
    (move : .ok next ∈ moves s) : table.get s ≤ table.get next + 1 :=
  (allows passed move).elim (by omega) Nat.le_of_ble_eq_true

/-- A state with a winning move is at most one move away. -/
theorem get_le_of_won (passed : Passed (table.checks moves)) {s last : Nat}
    (move : .won last ∈ moves s) : table.get s ≤ 1 :=
  (allows passed move).resolve_right nofun

/-- The table bounds the small game itself. -/
theorem bounds (passed : Passed (table.checks moves)) : Bounds moves table.get :=
  bounds_of_moves (fun _ _ => get_le_of_ok passed) fun _ _ => get_le_of_won passed

end Distances

theorem passed_append {first second : List Bool} :
    Passed (first ++ second) ↔ Passed first ∧ Passed second := List.forall_mem_append

end GenLean.Solve
