{%- if reduces -%}
set_option maxHeartbeats 2000 in
{% endif -%}
def _root_.GenLean.Solved.help :=
  @GenLean.Solve.Help.{% if reduces %}ofMoves{% else %}plain{% endif %} _ _ {{ model }}.step {{ model }}.boardEq {{ model }}.worldEq {{ model }}.boardRepr {{ model }}.worldRepr
{%- if reduces %}
    (by first | exact .ofRegions _ | exact .ofKeys _)
{%- endif %}

