
{# The kernel holds about 400 MB when it has spent these heartbeats. -#}
set_option maxHeartbeats 2500
set_option maxErrors 1
{%- for id in openings %}
{%- let opening = &plan.openings[*id] %}
example : {{ model }}.level {{ opening.level }} ({% if !kind.draws %}GenLean.Readings.read {% endif %}(nat_lit {{ plan.first(opening) }})) =
    some (GenLean.Checked.board{{ opening.label }}, GenLean.Checked.start{{ opening.label }}) :=
  @of_decide_eq_true _ (@Option.instDecidableEq _ (@instDecidableEqProd _ _ {{ model }}.boardEq {{ model }}.worldEq) _ _)
    (by decide +kernel)
{%- endfor %}
