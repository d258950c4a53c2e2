import GenLean.Fast

/-! Things that go on by themselves within one step: falling, sliding, flowing and chasing. -/

namespace GenLean.Kit
variable {W : Type}

/-- Applies `tick` until it gives `none`, and returns the world of which it did. The result is
`none` if that takes more than `fuel` calls of `tick`, the last one included. -/
noncomputable def runTicks (fuel : Nat) (tick : W → Option W) (world : W) : Option W :=
  Nat.rec (motive := fun _ => W → Option W) (fun _ => none)
    (fun _ later world => (tick world).casesOn (some world) later) fuel world

/-- What the interpreter runs for `runTicks`. -/
def runTicks.compiled (fuel : Nat) (tick : W → Option W) (world : W) : Option W :=
  match fuel with
  | 0 => none
  | fuel + 1 => (tick world).casesOn (some world) (compiled fuel tick)

@[csimp] theorem runTicks_eq_compiled : @runTicks = @runTicks.compiled := by
  funext _ fuel tick
  induction fuel with
  | zero => rfl
  | succ fuel ih =>
    funext world
    exact congrArg (fun later => ((tick world).casesOn (some world) later : Option _)) ih

/-- Applies `tick` until it changes nothing, and returns that world. The result is `none` if that
takes more than `fuel` calls of `tick`, the last one included. -/
def settle [BEq W] (fuel : Nat) (tick : W → W) (world : W) : Option W :=
  runTicks fuel (world := world) fun world =>
    let next := tick world
    (next == world).casesOn (some next) none

end GenLean.Kit
