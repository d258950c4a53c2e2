import GenLean.Kit.Effect

/-! Each effect, with the results of which it holds. It fails on all the others. -/

namespace Tests.Kit.Effect
open GenLean GenLean.Kit

def before : Budget := ⟨3, 5⟩
def paid : Budget := ⟨1, 5⟩

def passing (effect : Effect Unit Budget) : List (Res Budget) :=
  [.ok before, .won before, .lost before, .ok paid, .won paid, .lost paid, .unknown].filter
    (effect () before .up)

example : passing Effect.changesNothing = [.ok before] := by decide +kernel
example : passing (Effect.keeps (·.left)) = [.ok before, .won before, .lost before] := by
  decide +kernel
example : passing (Effect.costs 2 id) = [.ok paid, .won paid, .lost paid] := by decide +kernel
example : passing (Effect.costs 1 id) = [] := by decide +kernel
example : passing (Effect.costsUnlessWon 2 id) = [.won before, .ok paid, .lost paid] := by
  decide +kernel
example : passing Effect.endsAttempt = [.won before, .lost before, .won paid, .lost paid] := by
  decide +kernel
example : passing (Effect.winsExactlyWhen fun _ after => after.left == 1) =
    [.ok before, .lost before, .won paid] := by decide +kernel
example : passing (Effect.losesExactlyWhen fun _ after => after.left == 1) =
    [.ok before, .won before, .won paid, .lost paid] := by decide +kernel
example : passing (Effect.both (Effect.costs 0 id) Effect.endsAttempt) =
    [.won before, .lost before] := by decide +kernel

example : [(false, 2), (false, 3), (true, 2), (true, 3)].map (fun (won, cost) =>
    before.winOrPay won cost id) = [.ok paid, .lost ⟨0, 5⟩, .won paid, .won ⟨0, 5⟩] := by
  decide +kernel

end Tests.Kit.Effect
