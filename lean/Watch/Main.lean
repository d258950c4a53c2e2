import Lean.Elab.Frontend

/-!
The Lean that `check --watch` keeps running. It holds the state after each file of a model, so an
edit is elaborated from its own file on. It replays only, and is trusted for nothing.

Each line of stdin is a `Request`. The answer is a line for each error, or else the replayer's
lines, and then `"done"`.
-/

namespace Watch
open Lean Elab

/-- Elaborate `files`, in order. If there are `shares`, the last file defines the replayer's
`GenLean.Replay.entry`, which then runs on each. -/
structure Request where
  files : List String
  shares : List String
deriving FromJson

/-- A file, and what it and all before it have made. -/
structure Stage where
  text : String
  state : Command.State
  /-- Started on first use. It remembers the worlds that it has reached. -/
  replayer : IO.Ref (Option (String → IO Unit))

/-- Elaborates one file. -/
def elaborate (before : Command.State) (text : String) : IO Stage := do
  let input := Parser.mkInputContext text "Model.lean"
  let done ← IO.processCommands input {} { before with messages := {} }
  return { text, state := { done.commandState with infoState := {} }, replayer := ← IO.mkRef none }

/-- Returns a stage for each file, and keeps those of `known` up to the first file that differs. -/
def stages (before : Command.State) (known : List Stage) : List String → IO (List Stage)
  | [] => pure []
  | text :: rest => do
    if let stage :: later := known then
      if stage.text == text then
        return stage :: (← if rest.isEmpty then pure later else stages stage.state later rest)
    let stage ← elaborate before text
    return stage :: (← stages stage.state [] rest)

/-- Replays each share on a thread of its own. -/
def Stage.replay (stage : Stage) (out : IO.FS.Stream) (shares : List String) : IO Unit := do
  let replayer ← (← stage.replayer.get).getDM do
    ← IO.ofExcept (unsafe stage.state.env.evalConst (IO (String → IO Unit)) {} `GenLean.Replay.entry)
  stage.replayer.set replayer
  let tasks ← shares.mapM fun path => IO.asTask (IO.withStdout out (replayer path)) .dedicated
  tasks.forM fun task => IO.ofExcept task.get

/-- Answers requests until stdin ends. -/
def serve (imports : List Name) : IO Unit := do
  let (input, out) := (← IO.FS.Handle.mk "/dev/stdin" .read, ← IO.getStdout)
  unsafe enableInitializersExecution
  let env ← importModules ((`Init :: imports).map ({ module := · })).toArray {} (loadExts := true)
  let empty := Command.mkState (env.setMainModule `Rules) {} (Elab.async.set {} false)
  let mut known := []
  repeat
    let line ← input.getLine
    if line.isEmpty then break
    let request : Request ← IO.ofExcept (Json.parse line >>= fromJson?)
    known ← stages empty known request.files
    let asked := known.take request.files.length
    for (stage, file) in asked.zipIdx do
      for message in stage.state.messages.toList.filter (·.severity matches .error) do
        out.putStrLn (Json.mkObj [("error", .arr #[file, (← message.toJson).compress])]).compress
    if let some last := asked.getLast? then
      unless request.shares.isEmpty || asked.any (·.state.messages.hasErrors) do
        last.replay out request.shares
    out.putStrLn "\"done\""
    out.flush

end Watch
