import GenLean

namespace Tests
open GenLean

example : [0, 1, 2, 3, 99, 100].map (barLength · 100) = [0, 1, 1, 2, 63, 64] := by decide +kernel

-- Every odd part of 128 is a tie.
example : [1, 2, 3, 5, 7, 125, 127].map (barLength · 128) = [0, 1, 2, 2, 4, 62, 64] := by
  decide +kernel

end Tests
