import Obj.World
import Seen

/-! How the game is drawn. -/

open GenLean Kit

/-- The screen that a world shows. -/
def render (b : Board) (_w : World) : Frame :=
  -- Next: draw the world, as in `b.background.draw (Seen.object1.moveTo w.player.x w.player.y)`.
  b.background

/-- The pixels that the model says nothing about: the places that the first move changes. -/
def ignored (_b : Board) : Mask :=
  -- Next: remove a `Mask.rect x y width height`, and the check shows what changes there.
  {%- for rect in starter.changed %}
  Mask.rect {{ rect.x }} {{ rect.y }} {{ rect.width }} {{ rect.height }} |||
  {%- endfor %}
  0
