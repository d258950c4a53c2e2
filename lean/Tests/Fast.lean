import GenLean.Fast

/-! The interpreter has other code for these functions than the kernel, so both run them. -/

namespace Tests
open GenLean.Fast

def listsAgree (xs : List Nat) : Bool :=
  fold xs [9] (· :: ·) == xs ++ [9] &&
  foldl xs [9] (fun seen x => x :: seen) == xs.reverse ++ [9] &&
  all xs (· < 5) == xs.all (· < 5) &&
  any xs (· > 4) == xs.any (· > 4) &&
  map xs (· + 1) == xs.map (· + 1) &&
  update xs (· > 2) (· + 1) == xs.map (fun x => if x > 2 then x + 1 else x) &&
  filter xs (· % 2 == 1) == xs.filter (· % 2 == 1) &&
  find? xs (· > 2) == xs.find? (· > 2) &&
  [xs, xs.tail, xs ++ [9], xs.map (· + 1), xs.reverse].all
    (fun ys => isEqv xs ys Nat.ble == xs.isEqv ys Nat.ble) &&
  length xs == xs.length &&
  [0, 2, 3, 9].all (fun i => getD xs i 42 == xs.getD i 42) &&
  sum xs (2 * ·) == 2 * xs.sum &&
  union xs id == xs.foldl (· ||| ·) 0

def numbersAgree (n : Nat) : Bool :=
  loop n [] (· :: ·) == (List.range n).reverse && force n (· + 7) == n + 7

def fastAgrees : Bool :=
  [[], [0], [7], [3, 1, 4], [3, 1, 4, 1, 5, 9, 2, 6]].all listsAgree && [0, 1, 5].all numbersAgree

example : fastAgrees = true := by decide +kernel
#guard fastAgrees

end Tests
