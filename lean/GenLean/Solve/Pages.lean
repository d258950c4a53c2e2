import GenLean.Solve.Help

/-! Splits a test of many numbers into checks that are small enough for the kernel's memory. -/

namespace GenLean.Solve

/-- Tests each number below `count`, with one check for each page of 64. -/
def checksBelow (count : Nat) (test : Nat → Bool) : List Bool :=
  Fast.map (List.range ((count + 63) / 64)) fun page => Fast.all (List.range 64) fun line =>
    Fast.force (Nat.add (Nat.mul 64 page) line) fun i => Nat.ble count i || test i

/-- The pages leave out no number. -/
theorem Passed.below {count i : Nat} {test : Nat → Bool} (passed : Passed (checksBelow count test))
    (inside : i < count) : test i = true := by
  simp only [Passed, checksBelow, Fast.map_eq, List.forall_mem_map, Fast.all_eq, List.all_eq_true,
    List.mem_range, Fast.force_eq, Bool.or_eq_true, Nat.ble_eq, Nat.add_eq, Nat.mul_eq] at passed
  have checked := passed (i / 64) (by omega) (i % 64) (by omega)
  rw [Nat.div_add_mod] at checked
  exact checked.resolve_left (by omega)

end GenLean.Solve
