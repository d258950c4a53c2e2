
/-! # The recorded play

Attempts that begin alike share their first parts. Each line of a part is one step.
-/

namespace GenLean.Recorded
open Record
{%- if !plan.readings.is_empty() %}

/-! Each different reading, as the parser wrote it. Below, its number stands for its screen. -/
{% for json in plan.readings %}
noncomputable def json{{ loop.index0 }} := {{ syntax::string(json) }}
{%- endfor %}
{%- endif %}
{% for opening in plan.openings %}
/-- The first screen of level {{ opening.level + 1 }}. -/
noncomputable def first{{ opening.label }} : Frame := nat_lit
  {{ plan.first(opening) }}
{% for id in opening.parts.clone() %}
noncomputable def part{{ id }} : List (Step Frame) := unpack first{{ opening.label }} [
  nat_lit {{ packed[id]|join(",\n  nat_lit ") }}]
{% endfor %}
{%- endfor %}
{%- for route in plan.routes %}
{%- let opening = &plan.openings[route.opening] %}
noncomputable def attempt{{ loop.index0 }} : Attempt Frame :=
  ⟨{{ opening.level }}, first{{ opening.label }}, {% if route.steps == 0 %}[]{% else %}{{ syntax::chain(route.parts) }}{% endif %}⟩
{%- endfor %}

/-- Everything that the theorems are about. -/
noncomputable def play : Play Frame where
  attempts := {{ self::attempts(plan.played) }}
  wins := {{ self::attempts(plan.wins) }}
  stray := {{ plan.stray_steps() }}

end GenLean.Recorded

