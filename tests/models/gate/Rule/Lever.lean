import Obj.World

open GenLean

/-- A click on the lever opens or shuts the gate, and is free. -/
def leverWorks : Rule Board World where
  name := "lever_works"
  guard b _
    | .click x y => b.lever.has x y
    | _ => false
  effect _ w _ result := result == .ok { w with isOpen := !w.isOpen }
