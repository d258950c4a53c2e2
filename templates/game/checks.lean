
/-! # The checks

The kernel runs the model along each part, from one checkpoint to the next. The checkpoints and
counts need no trust: a wrong one makes its part fail.
-/
{% if let Some(name) = alias %}
noncomputable abbrev model : {{ kind.claims }}.Model := {{ name }}
{% endif %}
{{- printed }}

namespace GenLean.Checked
open GenLean.Check
{% for opening in openings %}
noncomputable def opening{{ opening.label }} : Opening {{ kind.setup }} {{ opening.level }} Recorded.first{{ opening.label }} :=
  .checked (by decide +kernel)
{%- for part in opening.parts %}
{%- let board = format!("opening{}.board", opening.label) %}
{%- let world = format!("opening{}.world", opening.label) %}
{%- if computed && part.arrives %}
noncomputable def after{{ part.id }} : model.World :=
  (reach {{ kind.setup }} {{ board }} Recorded.part{{ part.id }} {% if let Some(parent) = part.parent %}after{{ parent }}{% else %}{{ world }}{% endif %}).getD {{ world }}
{%- endif %}
noncomputable def part{{ part.id }} := Part.checked {{ kind.setup }} model.worldEq {{ board }}
  {% if let Some(parent) = part.parent %}{% if part.starts %}(some after{{ parent }}){% else %}none{% endif %}{% else %}(some {{ world }}){% endif %} Recorded.part{{ part.id }} {% if part.arrives %}(some (some after{{ part.id }})){% else if part.continues %}(some none){% else %}none{% endif %}
  ⟨{{ part.tally.steps }}, {{ part.tally.covered }}, {{ part.tally.unexplained }}, {{ part.tally.screens }}, {{ part.tally.pixels }}, [{{ part.tally.hits|join(", ") }}]⟩ (by decide +kernel)
{%- endfor %}
{% endfor %}
{%- for route in plan.routes %}
noncomputable def attempt{{ loop.index0 }} :={{ " " }}
{%- if !replay.openings.contains_key(route.opening) -%}
leftOut {{ kind.setup }} Recorded.attempt{{ loop.index0 }} {{ route.steps }} (by decide +kernel)
{%- else if route.steps == 0 -%}
opening{{ plan.openings[route.opening].label }}.evidence .empty
{%- else -%}
opening{{ plan.openings[route.opening].label }}.evidence <|
  {{ syntax::chain(route.parts) }}
{%- endif %}
{%- endfor %}

noncomputable def all : List (Evidence {{ kind.setup }}) := {{ reference::attempts(plan.played) }}

theorem covers : all.map (·.attempt) = Recorded.play.attempts := by with_unfolding_all eq_refl
{% for win in wins %}
theorem win{{ win.level }} : Replays {{ kind.setup }} attempt{{ win.route }}.attempt opening{{ win.level }}.board opening{{ win.level }}.world :=
  attempt{{ win.route }}.replays opening{{ win.level }} (by decide +kernel)
{%- endfor %}

end GenLean.Checked

{% include "game/theorems.lean" %}
