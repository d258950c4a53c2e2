import GenLean.Draw.Mask

/-!
Clicks as a list of regions, each a mask and the target that a click on it hits. Where a model's
clicks are written so, the solver tries one click for each region in place of all 4,096.
-/

namespace GenLean
variable {T R : Type}

/-- Returns the target of the first region that has pixel (x, y). -/
def regionAt (regions : List (Mask × T)) (x y : Nat) : Option T :=
  Fast.fold regions none fun region rest => (Mask.has region.1 x y).casesOn rest (some region.2)

/-- Returns `hit` of the target of the first region that has pixel (x, y), or `miss` if none has. -/
@[inline, grind]
def onRegions (regions : List (Mask × T)) (x y : Nat) (miss : R) (hit : T → R) : R :=
  match regionAt regions x y with
  | some target => hit target
  | none => miss

@[simp] theorem regionAt_nil (x y : Nat) : regionAt ([] : List (Mask × T)) x y = none := rfl

@[simp] theorem regionAt_cons (region : Mask × T) (rest : List (Mask × T)) (x y : Nat) :
    regionAt (region :: rest) x y =
      if Mask.has region.1 x y then some region.2 else regionAt rest x y := by
  change ((Mask.has region.1 x y).casesOn (regionAt rest x y) (some region.2) : Option T) = _
  cases Mask.has region.1 x y <;> rfl

end GenLean
