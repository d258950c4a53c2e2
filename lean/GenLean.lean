import GenLean.Reference.Claims
import GenLean.Results
import GenLean.Fast
import GenLean.Draw.Bar
import GenLean.Draw.Frame
import GenLean.Unsolvable

/-! What a model imports: the contract, the claims, drawing, and fast list functions. -/
