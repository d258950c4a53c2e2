import GenLean.Reference.Record

/-!
How the recorded steps are written: one number a step, which holds what changed on the screen.

From the right, its hexadecimal digits are: the action (1 to 7), the outcome (0 goes on, 1 won,
2 lost, 3 won with no screen recorded), two for a click's x, two for its y, two for the number of
patches, and then 80 for each patch. A patch is a set of rows (16 digits, a bit a row) and the 64
digits with which each of those rows is XORed.
-/

namespace GenLean.Record

/-- The action of a packed step. -/
def unpackAction (code : Nat) : Action :=
  let kind := Nat.mod code 16
  cond (Nat.ble kind 4)
    (cond (Nat.ble kind 2)
      (cond (Nat.beq kind 1) .up .down)
      (cond (Nat.beq kind 3) .left .right))
    (cond (Nat.beq kind 6)
      (.click (Nat.mod (Nat.shiftRight code 8) 256) (Nat.mod (Nat.shiftRight code 16) 256))
      (cond (Nat.beq kind 5) .interact .undo))

/-- 64 ones, `gap` bits apart. -/
def sixtyFourOnes (gap : Nat) : Nat := (1 <<< (64 * gap) - 1) / (1 <<< gap - 1)

/-- The frame that has the patch's digits in the patch's rows, and 0 elsewhere. -/
def unpackPatch (patch : Nat) : Frame :=
  -- Copy i of the row set starts at bit 255 * i, which puts its bit i at the start of row i.
  Nat.mul
    (Nat.land (Nat.mul (Nat.land patch 0xffffffffffffffff) (sixtyFourOnes 255)) (sixtyFourOnes 256))
    (Nat.land (Nat.shiftRight patch 64) (1 <<< 256 - 1))

/-- The screen after a packed step. -/
noncomputable def unpackScreen (before : Frame) (code : Nat) : Frame :=
  Nat.rec before
    (fun i screen =>
      Nat.xor screen (unpackPatch (Nat.shiftRight code (Nat.add 32 (Nat.mul 320 i)))))
    (Nat.mod (Nat.shiftRight code 24) 256)

/-- A packed step, given the screen after it. -/
def unpackStep (code : Nat) (screen : Frame) : Step Frame :=
  let outcome := Nat.mod (Nat.shiftRight code 4) 16
  { action := unpackAction code
    outcome := cond (Nat.beq outcome 0) .goesOn (cond (Nat.beq outcome 2) .lost .won)
    screen := cond (Nat.beq outcome 3) none (some screen) }

/-- Unpacks consecutive steps. The first holds its difference from `base`. -/
noncomputable def unpack (base : Frame) (codes : List Nat) : List (Step Frame) :=
  List.rec (motive := fun _ => Frame → List (Step Frame)) (fun _ => [])
    (fun code _ rest before =>
      let screen := unpackScreen before code
      unpackStep code screen :: rest screen)
    codes base

end GenLean.Record
