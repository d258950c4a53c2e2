/-!
Numbered states, as a certificate stores them. Nothing here needs to be right: whatever a table
gives for a number is the state that the kernel checks.
-/

namespace GenLean.Solver
variable {α S : Type}

/-- Items by number. The lowest bit of the number chooses the branch. -/
inductive Tree (α : Type) | leaf (item : α) | node (even odd : Tree α)

/-- The item with a number. -/
noncomputable def Tree.get (tree : Tree α) : Nat → α :=
  Tree.rec (fun item _ => item)
    (fun _ _ even odd i =>
      Bool.rec (odd (Nat.div i (nat_lit 2))) (even (Nat.div i (nat_lit 2)))
        (Nat.beq (Nat.mod i (nat_lit 2)) (nat_lit 0)))
    tree

/-- States by number, with the two ways in which a check uses them. -/
structure Table (S : Type) where
  state : Nat → S
  isAt : S → Nat → Bool
  isAt_eq : ∀ s i, isAt s i = true → s = state i
  /-- Tests a state, having evaluated as much of it as helps the kernel. -/
  test : Nat → (S → Bool) → Bool
  test_eq : ∀ i p, test i p = p (state i)

/-- The page that holds entry `i`. Its number is evaluated first, so that the kernel finds the page
in its cache. -/
noncomputable def Tree.page (pages : Tree α) (size i : Nat) : α :=
  Nat.rec (pages.get 0) (fun page _ => pages.get page) (Nat.succ (Nat.div i size))

/-- A table of states of any type, in pages of `size` states. -/
noncomputable def Table.listed (equal : DecidableEq S) (size : Nat) (pages : Tree (Tree S)) :
    Table S :=
  let state i := (pages.page size i).get (Nat.mod i size)
  { state
    isAt := fun s i => Nat.rec false (fun i _ => @decide _ (equal s (state i))) (Nat.succ i)
    isAt_eq := fun s i => @of_decide_eq_true _ (equal s (state i))
    test := fun i p => Nat.rec false (fun i _ => p (state i)) (Nat.succ i)
    test_eq := fun _ _ => rfl }

/-- Entry `i` of numbers of `width` bits, in pages of `size` entries. -/
noncomputable def unpacked (width size : Nat) (pages : Tree Nat) (i : Nat) : Nat :=
  Nat.mod (Nat.shiftRight (pages.page size i) (Nat.mul width (Nat.mod i size)))
    (Nat.shiftLeft (nat_lit 1) width)

/-- A table of states that are numbers. Lean reads one long numeral far faster than many short. -/
noncomputable def Table.packed (width size : Nat) (pages : Tree Nat) : Table Nat where
  state := unpacked width size pages
  isAt s i := Nat.beq s (unpacked width size pages i)
  isAt_eq _ _ := Nat.eq_of_beq_eq_true
  test i p := Nat.rec false (fun s _ => p s) (Nat.succ (unpacked width size pages i))
  test_eq _ _ := rfl

/-- The item whose number is in `width` bits of a code, from bit `shift` on. -/
noncomputable def Tree.pick (items : Tree α) (shift width code : Nat) : α :=
  Nat.rec (items.get 0) (fun i _ => items.get i)
    (Nat.succ (Nat.mod (Nat.shiftRight code shift) (Nat.shiftLeft (nat_lit 1) width)))

/-- A table of states of any type, each made from a code that `codes` holds. -/
noncomputable def Table.coded (equal : DecidableEq S) (decode : Nat → S) (codes : Table Nat) :
    Table S :=
  let state i := Nat.rec (decode 0) (fun code _ => decode code) (Nat.succ (codes.state i))
  { state
    isAt := fun s i => Nat.rec false (fun i _ => @decide _ (equal s (state i))) (Nat.succ i)
    isAt_eq := fun s i => @of_decide_eq_true _ (equal s (state i))
    test := fun i p => Nat.rec false (fun i _ => p (state i)) (Nat.succ i)
    test_eq := fun _ _ => rfl }

end GenLean.Solver
