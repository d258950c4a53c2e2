import GenLean.Solve.Bound
import Step

open GenLean Solve

/-- No step gets more than one cell nearer to the flag. -/
def help : Help step Nat Nat :=
  .ofBound (fun b w => b.flag - w.x) (fun b w least => [decide (least ≤ b.flag - w.x)]) id
    fun b w least passed => by
      refine needsAtLeast_by_steps (fun n w => least ≤ n + (b.flag - w.x))
        (by simpa [Passed] using passed) ?_ ?_
      all_goals
        intro n w action
        cases action <;> grind [step]
