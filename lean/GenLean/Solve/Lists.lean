import GenLean.Fast

/-! More list functions that the kernel runs fast, as searches need them. -/

namespace GenLean.Fast
variable {α β : Type}

/-- A fold has a property that every step keeps, if the start has it or one step brings it. -/
theorem fold_gains {xs : List α} {init : β} {f : α → β → β} (has : β → Prop)
    (keeps : ∀ x rest, has rest → has (f x rest))
    (found : has init ∨ ∃ x ∈ xs, ∀ rest, has (f x rest)) : has (fold xs init f) := by
  rw [fold_eq]
  induction xs <;> grind

/-- `List.flatMap`. -/
def flatMap (xs : List α) (f : α → List β) : List β :=
  fold xs [] fun x rest => fold (f x) rest .cons

@[simp] theorem flatMap_eq (xs : List α) (f : α → List β) : flatMap xs f = xs.flatMap f := by
  induction xs <;> simp_all [flatMap]

/-- Evaluates a list and passes it on, so that the kernel knows it when it comes again. -/
def forceAll (numbers : List Nat) : (List Nat → β) → β :=
  fold numbers (· []) fun n rest k => force n fun n => rest fun ns => k (n :: ns)

@[simp] theorem forceAll_eq (numbers : List Nat) (k : List Nat → β) :
    forceAll numbers k = k numbers := by
  induction numbers generalizing k with
  | nil => rfl
  | cons n _ ih => exact ih fun ns => k (n :: ns)

/-- All ways to leave items out of a list. -/
def sublists (xs : List α) : List (List α) := fold xs [[]] fun x rest => map rest (x :: ·) ++ rest

/-- Whatever passes a test is one of the sublists. -/
theorem filter_mem_sublists (p : α → Bool) (xs : List α) : xs.filter p ∈ sublists xs := by
  induction xs <;> simp_all [sublists] <;> grind

/-- The largest of `least` and of `f` over a list. -/
def largest (least : Nat) (xs : List α) (f : α → Nat) : Nat :=
  fold xs least fun x others => Nat.add (Nat.sub (f x) others) others

/-- A bound on the largest is a bound on each. -/
theorem largest_le {least n : Nat} {xs : List α} {f : α → Nat} :
    largest least xs f ≤ n ↔ least ≤ n ∧ ∀ x ∈ xs, f x ≤ n := by
  induction xs with
  | nil => simp [largest]
  | cons x rest ih =>
    change f x - largest least rest f + largest least rest f ≤ n ↔ _
    rw [Nat.sub_add_eq_max, Nat.max_le, ih, List.forall_mem_cons, and_left_comm]

/-- The smallest of `most` and of `f` over a list. -/
def smallest (most : Nat) (xs : List α) (f : α → Nat) : Nat :=
  fold xs most fun x rest => force rest fun rest => Nat.sub rest (Nat.sub rest (f x))

/-- A bound on any one is a bound on the smallest. -/
theorem smallest_le {most n : Nat} {xs : List α} {f : α → Nat} {x : α} (listed : x ∈ xs)
    (small : f x ≤ n) : smallest most xs f ≤ n := by
  simp only [smallest, fold_eq, force_eq, Nat.sub_eq]
  induction listed <;> rw [List.foldr_cons] <;> omega

end GenLean.Fast
