/-! Just enough JSON for the replayer to talk to gen-lean. `import Lean` would cost a second. -/

namespace GenLean.Replay.Json

/-- A string. -/
def text (s : String) : String :=
  let plain (c : Char) := c != '"' && c != '\\' && c.toNat ≥ 32
  let escape (out : String) (c : Char) :=
    if plain c then out.push c
    else out ++ "\\u00" ++ String.ofList [(c.toNat / 16).digitChar, (c.toNat % 16).digitChar]
  -- `quote` is native code, and is JSON where it has nothing to escape.
  let quoted := s.quote
  if quoted.length == s.length + 2 then quoted else "\"" ++ s.foldl escape "" ++ "\""

/-- An array of values that are JSON already. -/
def array (items : List String) : String := "[" ++ ",".intercalate items ++ "]"

/-- An array of numbers. -/
def numbers (items : List Nat) : String := array (items.map toString)

/-- An object whose values are JSON already. -/
def object (fields : List (String × String)) : String :=
  "{" ++ ",".intercalate (fields.map fun field => "\"" ++ field.1 ++ "\":" ++ field.2) ++ "}"

end GenLean.Replay.Json
