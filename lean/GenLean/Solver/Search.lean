import GenLean.Reference.Basics

/-! Searches a game in the interpreter. Nothing here is trusted or sealed. -/

namespace GenLean.Solver
variable {S : Type}

/-- A game, as the search sees it. -/
structure Space (S : Type) where
  start : S
  moves : S → List (Res S)
  bound : S → Nat
  same : S → S → Bool
  hash : S → Nat
  /-- Turns the states on the way to a win, the start left out, into the model's actions. -/
  play : List S → Option (List Action)

/-- The numbers of the states met so far, by their hashes. -/
abbrev Index (S : Type) := Array (List (S × Nat))

def Index.empty : Index S := .replicate 262139 []

def Index.find? (index : Index S) (space : Space S) (hash : Nat) (s : S) : Option Nat :=
  (index[hash % index.size]!.find? (space.same s ·.1)).map (·.2)

def Index.add (index : Index S) (hash : Nat) (s : S) (number : Nat) : Index S :=
  index.modify (hash % index.size) ((s, number) :: ·)

def movesInAReport : Nat := 1000

/-- How a search ends. -/
inductive Outcome
  | won (actions : List Action)
  /-- No state that can be reached has a winning move. -/
  | exhausted
  /-- The search gave up, and no win is shorter than `least`. -/
  | tired (least : Nat)
  /-- The shortest wins take this many moves, and the model could play none that was found. -/
  | unplayable (least : Nat)

/-- How many moves a search may try, and how many the certificate of a shortest win and that of a
lower bound may have. -/
structure Effort where
  (search proof bound : Nat)

/-- The states that the moves from `s` lead to, less the repeats that most clicks give. -/
def Space.successors (space : Space S) (s : S) (results : List (Res S)) : List S :=
  results.foldl (init := []) fun found result =>
    match result with
    | .ok next =>
      if space.same next s || found.head?.any (space.same next) then found else next :: found
    | _ => found

/-- A* that goes deep first among equals. It stops when its effort is spent, or on reaching a length
whose states have many times as many moves, or where no win could be shorter than the `known` one.
It also gives the best lower bound that it reached within the effort for one. -/
def Space.search (space : Space S) (effort : Effort) (known : Option Nat)
    (report : (states least moves : Nat) → IO Unit) : IO (Outcome × Nat) := do
  let mut index := Index.empty.add (space.hash space.start) space.start 0
  let mut depths := #[0]
  let mut least := max 1 (space.bound space.start)
  -- By the least length of a win through them: a state, its number and depth, and the way to it.
  let mut waiting : Array (List (S × Nat × Nat × List S)) :=
    (Array.replicate least []).push [(space.start, 0, 0, [])]
  let mut affordable := least
  let mut spent := 0
  let mut width := 0
  let mut reported := 0
  let mut unplayable := false
  report 1 least 0
  while spent ≤ effort.search && !known.any (· ≤ least) do
    let (s, number, depth, way) :: rest := waiting[least]! | do
      if unplayable then break
      if least + 1 == waiting.size then return (.exhausted, affordable)
      least := least + 1
      if spent ≤ effort.bound then affordable := least
      if waiting[least]!.length * width > 4 * effort.search then break
      -- No win that is found from here on could be proved shortest.
      if known.isSome && spent > effort.proof then break
      continue
    waiting := waiting.set! least rest
    if depths[number]! < depth then continue
    let results := space.moves s
    width := results.length
    spent := spent + width
    if results.any (· matches .won _) then
      if let some actions := space.play way.reverse then return (.won actions, affordable)
      unplayable := true
      spent := spent + 4096 * depth
    for next in space.successors s results do
      let hash := space.hash next
      let mut number := depths.size
      match index.find? space hash next with
      | some seen =>
        if depths[seen]! ≤ depth + 1 then continue
        number := seen
        depths := depths.set! seen (depth + 1)
      | none =>
        index := index.add hash next number
        depths := depths.push (depth + 1)
      let length := max least (depth + 1 + max 1 (space.bound next))
      while waiting.size ≤ length do waiting := waiting.push []
      waiting := waiting.modify length ((next, number, depth + 1, next :: way) :: ·)
    if spent ≥ reported + movesInAReport then
      reported := spent
      report depths.size least spent
  return (if unplayable then .unplayable least else .tired least, affordable)

/-- A state of a certificate. -/
structure Entry (S : Type) where
  state : S
  depth : Nat
  /-- How many moves it has. -/
  moves : Nat
  /-- For each move that goes on, the number of the state that it leads to, if that is listed. -/
  leads : Array (Option Nat)

/-- Lists, layer by layer, the states that could be on a win of fewer than `length` moves, or all
states if there is no such length. Gives up after `effort` moves. -/
def Space.layers (space : Space S) (length : Option Nat) (effort : Nat)
    (report : (states moves : Nat) → IO Unit) : IO (Option (Array (Entry S))) := do
  let excused (depth : Nat) (s : S) := length.any fun n => n ≤ depth + 1 || n ≤ depth + space.bound s
  if excused 0 space.start then return some #[]
  let mut index := Index.empty.add (space.hash space.start) space.start 0
  let mut states := #[(space.start, 0)]
  let mut entries := #[]
  let mut spent := 0
  repeat
    let some (s, depth) := states[entries.size]? | break
    let results := space.moves s
    spent := spent + results.length
    if spent > effort then return none
    if spent % movesInAReport < results.length then report entries.size spent
    let mut leads := #[]
    let mut latest := (s, some entries.size)
    for result in results do
      let .ok next := result | continue
      if length == some (depth + 2) then leads := leads.push none; continue
      if space.same next s then leads := leads.push (some entries.size); continue
      unless space.same next latest.1 do
        let hash := space.hash next
        latest := (next, index.find? space hash next)
        if latest.2.isNone && !excused (depth + 1) next then
          latest := (next, some states.size)
          index := index.add hash next states.size
          states := states.push (next, depth + 1)
      leads := leads.push latest.2
    entries := entries.push { state := s, depth, moves := results.length, leads }
  return some entries

end GenLean.Solver
