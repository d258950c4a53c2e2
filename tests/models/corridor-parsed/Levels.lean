import Obj.Reading

def level (number : Nat) (first : Reading) : Option (Board × World) :=
  if number < 2 then some (⟨3 + number⟩, ⟨first.dot.1⟩) else none
