
/-! # The checks

The kernel runs the model along each part, from one checkpoint to the next. The checkpoints and
counts need no trust: a wrong one makes its part fail.
-/
{% if let Some(name) = alias %}
noncomputable abbrev model : {{ kind.claims }}.Model := {{ name }}
{% endif %}
{%- for checkpoint in checkpoints %}
noncomputable def _root_.GenLean.Checked.after{{ checkpoint.id }} : model.World :=
  {{ checkpoint.term() }}
{%- endfor %}

namespace GenLean.Checked
open GenLean.Check
{% for opening in openings %}
noncomputable def opening{{ opening.label }} : Opening {{ kind.setup }} {{ opening.level }} Recorded.first{{ opening.label }} :=
  .checked (by decide +kernel)
{%- for part in opening.parts %}
noncomputable def part{{ part.id }} := Part.checked {{ kind.setup }} model.worldEq opening{{ opening.label }}.board
  {{ part.start }} Recorded.part{{ part.id }} {{ part.finish }}
  {{ part.tally }} (by decide +kernel)
{%- endfor %}
{% endfor %}
{%- for attempt in attempts %}
noncomputable def attempt{{ loop.index0 }} := {{ attempt }}
{%- endfor %}

noncomputable def all : List (Evidence {{ kind.setup }}) := {{ played }}

theorem covers : all.map (·.attempt) = Recorded.play.attempts := by with_unfolding_all eq_refl
{% for win in wins %}
theorem win{{ win.level }} : Replays {{ kind.setup }} attempt{{ win.route }}.attempt opening{{ win.level }}.board opening{{ win.level }}.world :=
  attempt{{ win.route }}.replays opening{{ win.level }} (by decide +kernel)
{%- endfor %}

end GenLean.Checked

{% include "game/theorems.lean" %}
