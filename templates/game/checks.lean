
/-! # The checks

The kernel runs the model along each part, from one checkpoint to the next. The boards, checkpoints
and counts need no trust: a wrong one makes its check fail.
-/
{% if let Some(name) = alias %}
noncomputable abbrev model : {{ kind.claims }}.Model := {{ name }}
{% endif %}
{{- printed }}

namespace GenLean.Checked

noncomputable def game := {{ concluding }}.setup {{ kind.subject }}
{% for opening in openings %}
{%- let label = opening.label %}
{%- if !opening.is_printed %}
theorem starts{{ label }} : (game.level {{ opening.level }} Recorded.first{{ label }}).isSome = true := by decide +kernel
noncomputable def board{{ label }} := (Option.get _ starts{{ label }}).1
noncomputable def start{{ label }} := (Option.get _ starts{{ label }}).2
{%- endif %}
theorem opening{{ label }} : {{ lemmas }}.Opening game {{ opening.level }} Recorded.first{{ label }} board{{ label }} start{{ label }} :=
  {% if opening.is_printed %}.checked{% else %}.computed starts{{ label }}{% endif %} (by decide +kernel)
{%- for part in opening.parts %}
{%- if let Some(from) = part.computed_from %}
noncomputable def after{{ part.id }} : model.World :=
  ({{ lemmas }}.walk game board{{ label }} Recorded.part{{ part.id }} {{ from }}).2.getD start{{ label }}
{%- endif %}
noncomputable def part{{ part.id }} :=
{%- for piece in part.pieces %}
  {% if !loop.last %}{{ lemmas }}.Part.rejoin ({% endif %}{{ lemmas }}.Part.checked game board{{ label }} {{ piece.start }} {{ piece.steps }} {{ piece.finish }}
    (nat_lit {{ piece.count }}) (nat_lit {{ piece.tally }}) (by decide +kernel){% if !loop.last %}) <|{% endif %}
{%- endfor %}
{%- endfor %}
{% endfor %}
{%- for route in plan.routes %}
{%- let label = plan.openings[route.opening].label.as_str() %}
noncomputable def attempt{{ loop.index0 }} :={{ " " }}
{%- if !replay.openings.contains_key(route.opening) -%}
{{ lemmas }}.leftOut game Recorded.attempt{{ loop.index0 }} {{ route.steps }} (by decide +kernel) (by decide +kernel)
{%- else if route.steps == 0 -%}
opening{{ label }}.evidence .empty
{%- else -%}
opening{{ label }}.evidence <|
  {{ syntax::chain(route.parts) }}
{%- endif %}
{%- endfor %}

noncomputable def all : List ({{ lemmas }}.Evidence game) := {{ reference::attempts(plan.played) }}

theorem covers : all.map (·.attempt) = Recorded.play.attempts := by with_unfolding_all eq_refl
{% for win in wins %}
theorem win{{ win.level }} : {{ lemmas }}.Replays game attempt{{ win.route }}.attempt board{{ win.level }} start{{ win.level }} :=
  attempt{{ win.route }}.replays opening{{ win.level }} (by decide +kernel)
{%- endfor %}

end GenLean.Checked

{% include "game/theorems.lean" %}
