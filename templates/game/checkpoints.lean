{%- for (id, term) in terms %}
noncomputable def _root_.GenLean.Checked.after{{ id }} : {{ model }}.World :=
{#- Lean looks for a numeral's instance without unfolding `model.World`. #}
  {% if term.starts_with(['-', '0', '1', '2', '3', '4', '5', '6', '7', '8', '9']) %}by (conv => whnf); exact {% endif %}{{ term }}
{%- endfor %}
