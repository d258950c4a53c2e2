
/-! # The recorded play

Attempts that begin alike share their first parts. Each line of a part is one step.
-/

namespace GenLean.Recorded
open Record
{%- if !readings.is_empty() %}

/-! Each different reading, as the parser wrote it. Below, its number stands for its screen. -/
{% for json in readings %}
noncomputable def json{{ loop.index0 }} := {{ json }}
{%- endfor %}
{%- endif %}
{% for opening in openings %}
/-- The first screen of level {{ opening.level }}. -/
noncomputable def first{{ opening.label }} : Frame := nat_lit
  {{ opening.screen }}
{% for part in opening.parts %}
noncomputable def part{{ part.id }} : List (Step Frame) := unpack first{{ opening.label }} [
  nat_lit {{ part.steps|join(",\n  nat_lit ") }}]
{% endfor %}
{%- endfor %}
{%- for attempt in attempts %}
noncomputable def attempt{{ loop.index0 }} : Attempt Frame :=
  ⟨{{ attempt.level }}, first{{ attempt.label }}, {{ attempt.steps }}⟩
{%- endfor %}

/-- Everything that the theorems are about. -/
noncomputable def play : Play Frame where
  attempts := {{ played }}
  wins := {{ wins }}
  stray := {{ stray }}

end GenLean.Recorded

