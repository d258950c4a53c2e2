
/-! # The shortest wins

First the author's help for the solver, then a certificate and a theorem for each level. Neither the
help nor a certificate needs any trust: the theorems do not mention them.
-/

