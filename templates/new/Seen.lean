import GenLean.Kit

/-!
What `gen-lean diff` found in the recording, as terms to use: `Seen.object1.moveTo x y` places an
object, and `frame.drawBar Seen.bar1 budget` draws a bar. They are guesses, and nothing is claimed of
them until the model draws them. Give those that you keep a name of their own, and delete the rest.
-/

open GenLean Kit

namespace Seen
{%- for object in starter.seen.objects %}

/-- {{ object.look }}. {{ object.remark }} -/
def object{{ loop.index }} : Sprite :=
  {{ object.term }}
{%- if !object.starts.is_empty() %}

/-- Its top left corners on each level's first screen, each with the `quarters` of
`object{{ loop.index }}.turn {{ object.look.size.0 }} {{ object.look.size.1 }} quarters`. Levels count from 0. -/
def object{{ loop.index }}Starts : Nat → List (Point × Nat)
{%- for (level, points) in object.starts %}
  | {{ level }} => [{{ points }}]
{%- endfor %}
  | _ => []
{%- endif %}
{%- endfor %}
{%- for bar in starter.seen.bars %}

/-- {{ bar.remark }} -/
def bar{{ loop.index }} : Bar :=
  {{ bar.term }}
{%- endfor %}

end Seen
