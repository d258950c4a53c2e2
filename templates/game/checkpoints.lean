{%- for (name, type_name, term) in terms %}
noncomputable def _root_.GenLean.Checked.{{ name }} : {{ model }}.{{ type_name }} :=
{#- Lean looks for a numeral's instance without unfolding `model.World`. #}
  {% if term.starts_with(['-', '0', '1', '2', '3', '4', '5', '6', '7', '8', '9']) %}by (conv => whnf); exact {% endif %}{{ term }}
{%- endfor %}
