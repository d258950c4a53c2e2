import GenLean.Reference.Model
import GenLean.Serve.Shape
import GenLean.Solve.Hints

/-!
Steps a model in bulk for gen-lean's planner, as native code. It is trusted for nothing.

A first line has a level and its first screen, and that level's start goes into slot 0. After that,
each question and each answer is its length in bytes and then its bytes. Numbers are little-endian,
and those of a question have 32 bits.

| question | answer, for each step or slot |
| --- | --- |
| 0, then `FROM ACTION INTO` for each step | the outcome, and after `ok` the key's `Shape.fields` |
| 1, then slots | the key's `Shape.fields` |
| 2, a count, so many fields to skip, then slots | the key's `Shape.leaves` |
| 3, then slots | the estimate, the subgoals and the actions of the hints |
| 4, then `FROM INTO` | nothing: it copies a world |
| 5, then a rule's number | nothing: from then on, just the steps on which that rule fires win |
-/

namespace GenLean.Serve.Plan
open Shape Solve

/-- Clicks are numbered row by row, and the keys come after them. -/
def action : Nat → Action
  | 4096 => .up
  | 4097 => .down
  | 4098 => .left
  | 4099 => .right
  | 4100 => .interact
  | 4101 => .undo
  | pixel => .click (pixel % 64) (pixel / 64)

def number : Action → Nat
  | .click x y => 64 * y + x
  | .up => 4096
  | .down => 4097
  | .left => 4098
  | .right => 4099
  | .interact => 4100
  | .undo => 4101

def word (question : ByteArray) (i : Nat) : Nat :=
  let digit (k : Nat) := (question.get! (4 * i + k)).toUInt32
  (digit 0 ||| digit 1 <<< 8 ||| digit 2 <<< 16 ||| digit 3 <<< 24).toNat

variable {B W : Type}

/-- Has `describe` read a world's key. -/
@[inline] unsafe def readKey (hints : Hints B W) (b : B) (w : W) (describe : USize → ByteArray) :
    BaseIO ByteArray :=
  match hints.key b w with
  | .world => read w describe
  | .of value => read value describe

/-- Appends the estimate, the count and bits of the subgoals, and the count and numbers of actions. -/
def advice (hints : Hints B W) (b : B) (w : W) (out : ByteArray) : ByteArray :=
  let goals := (hints.subgoals b w).take 64
  let actions := (hints.actions b w).filter (·.legal)
  let out := push32 (push32 out (min (hints.estimate b w) 0xffffffff).toUInt64) goals.length.toUInt64
  let out := push64 out (goals.foldr (fun holds later => 2 * later + holds.toUInt64) 0)
  actions.foldl (fun out a => push32 out (number a).toUInt64) (push32 out actions.length.toUInt64)

def put (slots : Array (Res W)) (slot : Nat) (result : Res W) : Array (Res W) :=
  if slot < slots.size then slots.set! slot result
  else (slots ++ Array.replicate (slot - slots.size) Res.unknown).push result

/-- Answers question 0. Only a world from which play goes on is stepped. -/
unsafe def steps (step : W → Action → Res W) (hints : Hints B W) (b : B) (question : ByteArray)
    (slots : Array (Res W)) : BaseIO (ByteArray × Array (Res W)) := do
  let mut (out, slots) := (ByteArray.emptyWithCapacity 0x10000, slots)
  for i in [0:question.size / 12] do
    let result := match slots.getD (word question (3 * i + 1)) .unknown with
      | .ok w => step w (action (word question (3 * i + 2)))
      | _ => .unknown
    out := out.push result.ctorIdx.toUInt8
    if let .ok next := result then out ← readKey hints b next (fields out)
    slots := put slots (word question (3 * i + 3)) result
  return (out, slots)

/-- Answers questions 1 to 3. -/
unsafe def tell (hints : Hints B W) (b : B) (question : ByteArray) (slots : Array (Res W)) :
    IO ByteArray := do
  let kind := word question 0
  let first := if kind == 2 then 2 + word question 1 else 1
  let skipped := (Array.range (first - 2)).map fun i => (word question (2 + i)).toUInt32
  let mut out := ByteArray.empty
  for i in [first:question.size / 4] do
    let w ← match slots.getD (word question i) .unknown with
      | .ok w | .won w | .lost w => pure w
      | .unknown => throw (.userError "the slot holds no world")
    out ← match kind with
      | 1 => readKey hints b w (fields out)
      | 2 => readKey hints b w (leaves skipped out)
      | _ => pure (advice hints b w out)
  return out

/-- Makes a rule the goal. A real win ends play short of it, and so counts as a loss. -/
def firing (rule : Rule B W) (b : B) (step : W → Action → Res W) (w : W) (a : Action) : Res W :=
  match step w a, rule.guard b w a with
  | .unknown, _ => .unknown
  | .ok next, true | .won next, true | .lost next, true => .won next
  | .ok next, false => .ok next
  | .won next, false | .lost next, false => .lost next

/-- Answers until the input ends. -/
unsafe def run (m : Model) (hints : Hints m.Board m.World) : IO Unit := do
  unless ← isAsAssumed do throw (.userError "the planner cannot read this Lean's big numbers")
  let (input, output) := (← IO.getStdin, ← IO.getStdout)
  let words := ((← input.getLine).dropEnd 1 |>.split ' ').toStringList
  let [level, first] := words.filterMap Lean.Syntax.decodeNatLitVal? | return
  let some (b, w) := m.level level first | return
  let mut slots := #[.ok w]
  let mut step := m.step b
  repeat
    let length ← input.read 4
    if length.size < 4 then break
    let question ← input.read (word length 0).toUSize
    let mut answer := ByteArray.empty
    if word question 0 == 0 then (answer, slots) ← steps step hints b question slots
    else if word question 0 == 4 then
      slots := put slots (word question 2) (slots.getD (word question 1) .unknown)
    else if word question 0 == 5 then
      if let some rule := m.rules[word question 1]? then step := firing rule b (m.step b)
    else answer ← tell hints b question slots
    output.write (push32 .empty answer.size.toUInt64)
    output.write answer
    output.flush

end GenLean.Serve.Plan
