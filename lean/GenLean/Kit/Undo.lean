/-! An undo stack. It holds only what undo brings back, so a budget belongs beside it. -/

namespace GenLean.Kit

/-- A state, and the earlier states that undo goes back to. -/
structure Undoable (α : Type) where
  /-- The present state. -/
  now : α
  /-- The earlier states, the latest first. -/
  past : List α := []
deriving DecidableEq, Repr

namespace Undoable
variable {α : Type}

/-- Goes on to `next`, and remembers the present state. -/
def push (u : Undoable α) (next : α) : Undoable α := u.casesOn fun now past => ⟨next, now :: past⟩

/-- Replaces the present state, and does not remember it. -/
def amend (u : Undoable α) (next : α) : Undoable α := u.casesOn fun _ past => ⟨next, past⟩

/-- Goes back to the latest state that was remembered. With none, nothing changes. -/
def undo (u : Undoable α) : Undoable α :=
  u.casesOn fun now past => past.casesOn ⟨now, []⟩ fun last earlier => ⟨last, earlier⟩

/-- Whether there is a state to go back to. -/
def canUndo (u : Undoable α) : Bool := u.past.casesOn false fun _ _ => true

variable (u : Undoable α) (next : α)

@[simp, grind =] theorem now_push : (u.push next).now = next := rfl

@[simp, grind =] theorem past_push : (u.push next).past = u.now :: u.past := rfl

@[simp, grind =] theorem now_amend : (u.amend next).now = next := rfl

@[simp, grind =] theorem past_amend : (u.amend next).past = u.past := rfl

@[simp, grind =] theorem undo_push : (u.push next).undo = u := rfl

theorem past_undo : u.undo.past = u.past.tail := by
  obtain ⟨_, _ | _⟩ := u <;> rfl

@[simp, grind =] theorem canUndo_eq : u.canUndo = !u.past.isEmpty := by
  obtain ⟨_, _ | _⟩ := u <;> rfl

/-- Undo changes nothing, or takes the latest state off the stack. -/
theorem undo_cases : u.past = [] ∧ u.undo = u ∨ u.past = u.undo.now :: u.undo.past := by
  obtain ⟨_, _ | _⟩ := u
  · exact .inl ⟨rfl, rfl⟩
  · exact .inr rfl

grind_pattern undo_cases => u.undo

end Undoable
end GenLean.Kit
