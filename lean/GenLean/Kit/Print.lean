/-!
Prints a structure as `deriving Repr` does. A sealed file compiles every instance that it holds, and
a derived one costs five times as much.
-/

namespace GenLean.Kit

/-- Lays out the names and the printed values of a structure's fields. -/
@[noinline] def printFields (fields : List (String × Std.Format)) : Std.Format :=
  let field := fun (name, value) => Std.Format.append (.text (name ++ " := ")) value
  .bracket "{ " (.joinSep (fields.map field) (.append (.text ",") .line)) " }"

end GenLean.Kit
