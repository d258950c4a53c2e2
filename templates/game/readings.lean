
/-! # The readings

Each `readingN` is `Recorded.jsonN` in the model's own type. Long parts have names, as they recur.
-/

namespace GenLean.Readings
{% for (type_name, term) in spelled.values %}
{{ def }} value{{ loop.index0 }} : {{ type_name }} := {{ term }}
{%- endfor %}
{% for term in spelled.readings %}
{{ def }} reading{{ loop.index0 }} : {{ spelled.type_name }} := {{ term }}
{%- endfor %}
{% for body in finders %}
{{ def }} find{{ loop.index0 }} (i : Nat) : {{ spelled.type_name }} :=
  {{ body }}
{%- endfor %}

/-- The reading with number `i`. -/
{{ def }} read (i : Nat) : {{ spelled.type_name }} := {{ root }}

end GenLean.Readings

