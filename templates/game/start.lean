def GenLean.Replay.entry : IO Unit := {{ entry }}

-- Not `main`, which a model may define for itself. `#eval` would hold back what is printed.
#eval show IO Unit from do
  let out ← IO.FS.Handle.mk "/dev/stdout" .append
  discard <| IO.setStdout (.ofHandle out)
  discard <| IO.setStderr (.ofHandle (← IO.FS.Handle.mk "/dev/stderr" .append))
  GenLean.Replay.entry
  out.flush
  IO.Process.exit 0

