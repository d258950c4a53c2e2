import GenLean.Kit.Ticks

/-! What is true when ticks have stopped, and when they must stop. -/

namespace GenLean.Kit
variable {W : Type} {fuel : Nat} {world last : W}

section
variable {tick : W → Option W}

@[simp] theorem runTicks_zero : runTicks 0 tick world = none := rfl

theorem runTicks_succ :
    runTicks (fuel + 1) tick world = (tick world).elim (some world) (runTicks fuel tick) := by
  change ((tick world).casesOn (some world) (runTicks fuel tick) : Option W) = _
  cases tick world <;> rfl

/-- The last world has what every tick keeps, and no tick follows it. -/
theorem runTicks_keeps (holds : W → Prop) (ran : runTicks fuel tick world = some last)
    (start : holds world) (kept : ∀ w next, holds w → tick w = some next → holds next) :
    holds last ∧ tick last = none := by
  induction fuel generalizing world with
  | zero => cases ran
  | succ fuel ih =>
    rw [runTicks_succ] at ran
    cases ticked : tick world <;> rw [ticked] at ran
    · cases ran
      exact ⟨start, ticked⟩
    · exact ih ran (kept _ _ start ticked)

/-- Ticks stop in time if each lowers a measure that starts below the fuel. -/
theorem runTicks_stops (holds : W → Prop) (measure : W → Nat) (start : holds world)
    (enough : measure world < fuel)
    (kept : ∀ w next, holds w → tick w = some next → holds next ∧ measure next < measure w) :
    ∃ last, runTicks fuel tick world = some last ∧ holds last ∧ tick last = none := by
  induction fuel generalizing world with
  | zero => cases enough
  | succ fuel ih =>
    rw [runTicks_succ]
    cases ticked : tick world with
    | none => exact ⟨world, rfl, start, ticked⟩
    | some next =>
      have ⟨still, lower⟩ := kept _ _ start ticked
      exact ih still (by omega)

end

variable [BEq W] [LawfulBEq W] {tick : W → W}

/-- A settled world has what every tick keeps, and is a fixed point. -/
theorem settle_keeps (holds : W → Prop) (settled : settle fuel tick world = some last)
    (start : holds world) (kept : ∀ w, holds w → holds (tick w)) :
    holds last ∧ tick last = last := by
  refine (runTicks_keeps holds settled start fun w next was ticked => ?_).imp id fun stopped => ?_
  · cases same : tick w == w <;> simp only [same] at ticked <;> cases ticked
    exact kept w was
  · cases same : tick last == last <;> simp only [same] at stopped <;> cases stopped
    exact eq_of_beq same

/-- A settled world is a fixed point. -/
theorem settle_fixed (settled : settle fuel tick world = some last) : tick last = last :=
  (settle_keeps (fun _ => True) settled trivial fun _ => id).2

/-- A fixed point is settled already. -/
theorem settle_of_fixed (fixed : tick world = world) :
    settle (fuel + 1) tick world = some world := by
  simp [settle, runTicks_succ, fixed]

end GenLean.Kit
