import GenLean.Kit.Lemmas.Bar
import GenLean.Kit.Lemmas.Budget
import GenLean.Kit.Lemmas.Dir
import GenLean.Kit.Lemmas.Distance
import GenLean.Kit.Lemmas.Effect
import GenLean.Kit.Lemmas.Grid
import GenLean.Kit.Lemmas.Input
import GenLean.Kit.Lemmas.Pay
import GenLean.Kit.Lemmas.Point

/-!
Lemmas that state `Kit`'s functions without their tuning for the kernel. A sealed file holds all
that `Proof/` imports, so a proof is checked sooner if it imports only the modules that it uses.
-/
