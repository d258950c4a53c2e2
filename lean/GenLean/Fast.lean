/-!
List functions and loops that the kernel runs about four times as fast as Lean's own.

They are built on recursors, which the kernel reduces directly, and branch with `casesOn` for the
same reason. Each is proved equal to its ordinary twin, and `simp` rewrites it to that twin.
-/

namespace GenLean.Fast
variable {α β : Type}

/-- `List.foldr`. -/
noncomputable def fold (xs : List α) (init : β) (f : α → β → β) : β :=
  List.rec init (fun x _ rest => f x rest) xs

/-- Returns `f (n - 1) (... (f 1 (f 0 init)))`. -/
noncomputable def loop (n : Nat) (init : β) (f : Nat → β → β) : β := Nat.rec init f n

@[simp] theorem fold_eq (xs : List α) (init : β) (f : α → β → β) :
    fold xs init f = xs.foldr f init :=
  List.rec rfl (fun x _ ih => congrArg (f x) ih) xs

/-- What the interpreter runs for `fold`. -/
def runFold (xs : List α) (init : β) (f : α → β → β) : β := xs.foldr f init

/-- What the interpreter runs for `loop`. -/
def runLoop (n : Nat) (init : β) (f : Nat → β → β) : β :=
  match n with
  | 0 => init
  | n + 1 => f n (runLoop n init f)

@[csimp] theorem fold_eq_runFold : @fold = @runFold := by
  funext _ _ xs init f
  exact fold_eq xs init f

@[csimp] theorem loop_eq_runLoop : @loop = @runLoop := by
  funext _ n init f
  exact Nat.rec rfl (fun n ih => congrArg (f n) ih) n

/-- `List.all`. -/
def all (xs : List α) (p : α → Bool) : Bool := fold xs true fun x rest => (p x).casesOn false rest

/-- `List.any`. -/
def any (xs : List α) (p : α → Bool) : Bool := fold xs false fun x rest => (p x).casesOn rest true

/-- `List.map`. -/
def map (xs : List α) (f : α → β) : List β := fold xs [] fun x rest => f x :: rest

/-- Applies `f` to the items that pass `p`. Unlike after `map`, the kernel still recognises the
others, and does not compute again what it knows about them. -/
def update (xs : List α) (p : α → Bool) (f : α → α) : List α :=
  fold xs [] fun x rest => (p x).casesOn (x :: rest) (f x :: rest)

/-- `List.filter`. -/
def filter (xs : List α) (p : α → Bool) : List α :=
  fold xs [] fun x rest => (p x).casesOn rest (x :: rest)

/-- `List.find?`. -/
def find? (xs : List α) (p : α → Bool) : Option α :=
  fold xs none fun x rest => (p x).casesOn rest (some x)

/-- `List.length`. -/
def length (xs : List α) : Nat := fold xs 0 fun _ n => Nat.succ n

/-- `List.getD`. -/
def getD (xs : List α) (i : Nat) (fallback : α) : α :=
  fold xs (fun _ => fallback) (fun x rest i => i.casesOn x rest) i

/-- The sum of `f` over a list. -/
def sum (xs : List α) (f : α → Nat) : Nat := fold xs 0 fun x n => Nat.add (f x) n

/-- The union of the masks that `f` gives over a list. -/
def union (xs : List α) (f : α → Nat) : Nat := fold xs 0 fun x n => Nat.lor (f x) n

/-- `List.foldl`. -/
def foldl (xs : List α) (init : β) (f : β → α → β) : β :=
  fold xs id (fun x rest acc => rest (f acc x)) init

/-- `List.isEqv`: the lists are equally long, and `p` holds of their items in pairs. -/
def isEqv (xs ys : List α) (p : α → α → Bool) : Bool :=
  fold xs List.isEmpty (fun x rest ys => ys.casesOn false fun y ys => p x y && rest ys) ys

/-- Evaluates `n` once and passes the number on. The kernel otherwise passes unevaluated terms. -/
def force (n : Nat) (k : Nat → β) : β := Nat.casesOn (Nat.succ n) (k n) k

private theorem branch_eq {no yes : β} (f : Bool → β) (c : Bool) (ifNot : no = f false)
    (ifSo : yes = f true) : c.casesOn no yes = f c :=
  c.rec ifNot ifSo

@[simp] theorem all_eq (xs : List α) (p : α → Bool) : all xs p = xs.all p :=
  List.rec rfl (fun x xs ih => branch_eq (· && xs.all p) (p x) rfl ih) xs

@[simp] theorem any_eq (xs : List α) (p : α → Bool) : any xs p = xs.any p :=
  List.rec rfl (fun x xs ih => branch_eq (· || xs.any p) (p x) ih rfl) xs

@[simp] theorem map_eq (xs : List α) (f : α → β) : map xs f = xs.map f :=
  List.rec rfl (fun x _ ih => congrArg (f x :: ·) ih) xs

@[simp] theorem update_eq (xs : List α) (p : α → Bool) (f : α → α) :
    update xs p f = xs.map fun x => cond (p x) (f x) x :=
  List.rec rfl (fun x _ ih =>
    branch_eq (cond · (f x) x :: _) (p x) (congrArg (x :: ·) ih) (congrArg (f x :: ·) ih)) xs

@[simp] theorem filter_eq (xs : List α) (p : α → Bool) : filter xs p = xs.filter p :=
  List.rec rfl (fun x xs ih =>
    branch_eq (cond · (x :: xs.filter p) (xs.filter p)) (p x) ih (congrArg (x :: ·) ih)) xs

@[simp] theorem find?_eq (xs : List α) (p : α → Bool) : find? xs p = xs.find? p :=
  List.rec rfl (fun x xs ih => branch_eq (cond · (some x) (xs.find? p)) (p x) ih rfl) xs

@[simp] theorem length_eq (xs : List α) : length xs = xs.length :=
  List.rec rfl (fun _ _ ih => congrArg Nat.succ ih) xs

@[simp] theorem getD_eq (xs : List α) (i : Nat) (fallback : α) : getD xs i fallback = xs.getD i fallback :=
  List.rec (motive := fun xs => ∀ i, getD xs i fallback = xs.getD i fallback)
    (fun _ => rfl) (fun _ _ ih i => i.casesOn rfl ih) xs i

@[simp] theorem sum_eq (xs : List α) (f : α → Nat) : sum xs f = (xs.map f).sum :=
  List.rec rfl (fun x _ ih => congrArg (f x + ·) ih) xs

@[simp] theorem foldl_eq (xs : List α) (init : β) (f : β → α → β) :
    foldl xs init f = xs.foldl f init :=
  List.rec (motive := fun xs => ∀ init, foldl xs init f = xs.foldl f init)
    (fun _ => rfl) (fun x _ ih init => ih (f init x)) xs init

@[simp] theorem isEqv_eq (xs ys : List α) (p : α → α → Bool) : isEqv xs ys p = xs.isEqv ys p := by
  induction xs generalizing ys with
  | nil => cases ys <;> rfl
  | cons x _ ih => exact ys.casesOn rfl fun y ys => congrArg (p x y && ·) (ih ys)

@[simp] theorem force_eq (n : Nat) (k : Nat → β) : force n k = k n := rfl

end GenLean.Fast
