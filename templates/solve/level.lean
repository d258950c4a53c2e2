
/-! ## Level {{ level + 1 }} -/
{% let here = format!("GenLean.Solved.L{}", self.level) %}
{%- let start = format!("L{0}_board L{0}_start", self.level) %}
noncomputable def _root_.{{ here }}.facts : GenLean.Solved.help.Facts :=
  {{ facts }}
{%- for page in table.pages %}
noncomputable def _root_.{{ here }}.page{{ loop.index0 }} : {{ table.page_type }} :=
  {{ page }}
{%- endfor %}
{%- if let Some(decode) = table.decode %}
noncomputable def _root_.{{ here }}.decode (code : Nat) : GenLean.Solved.help.State :=
  {{ decode }}
{%- endif %}

namespace {{ here }}

noncomputable def table : Solver.Table help.State :=
  {{ table.whole }}

theorem passed0 : Solver.PassedBelow (help.checks {{ start }} facts) 0 := .zero
{%- for check in 0..checks %}
theorem passed{{ check + 1 }} : Solver.PassedBelow (help.checks {{ start }} facts) {{ check + 1 }} :=
  passed{{ check }}.succ (by decide +kernel)
{%- endfor %}

noncomputable abbrev chart := Solver.{% if least.is_some() %}bounded{% else %}whole{% endif %} help facts table
{%- for piece in pieces %}
noncomputable def piece{{ loop.index0 }} := Solver.Piece.checked chart {{ piece.spare }} {{ piece.limit }} {{ piece.first }} {{ piece.count }} {{ piece.base }} {{ piece.width }}
  (nat_lit 0x{{ piece.hints }}) (by decide +kernel)
{%- endfor %}

noncomputable def pieces : List (Solver.Piece chart) := {{ piece_names }}

end {{ here }}
{% if let Some(actions) = actions %}
/-- In the model, these actions win level {{ level + 1 }}, and no shorter list of legal actions does. -/
theorem L{{ level }}_shortest : {{ kind.claims }}.Shortest model {{ start }} {{ actions }} :=
  GenLean.Solver.shortest GenLean.Solved.help ({{ here }}.passed{{ checks }}.all (by decide +kernel))
    {{ here }}.pieces _ (by decide +kernel) (by decide +kernel) (by decide +kernel)
{% else if let Some(least) = least %}
/-- In the model, no list of fewer than {{ least }} legal actions wins level {{ level + 1 }}. -/
theorem _root_.{{ here }}.at_least :
{%- if is_sealed %} ∀ actions, GenLean.Legal actions →
    GenLean.Wins (model.step L{{ level }}_board) L{{ level }}_start actions → {{ least }} ≤ actions.length
{%- else %} {{ kind.claims }}.Solved.AtLeast model {{ start }} {{ least }}
{%- endif %} :=
  GenLean.Solver.at_least GenLean.Solved.help ({{ here }}.passed{{ checks }}.all (by decide +kernel))
    {{ here }}.pieces {{ least }} (by decide +kernel) (by decide +kernel)
{% else %}
/-- In the model, no list of legal actions wins level {{ level + 1 }}. -/
theorem _root_.{{ here }}.unsolvable : {{ kind.claims }}.Unsolvable model {{ start }} :=
  GenLean.Solver.unsolvable GenLean.Solved.help ({{ here }}.passed{{ checks }}.all (by decide +kernel))
    {{ here }}.pieces (by decide +kernel) (by decide +kernel)
{% endif %}
