def _root_.GenLean.Solver.searched : GenLean.Model :=
{%- if parsed %}
  {{ model }}.blind GenLean.Readings.read
{%- else %}
  {{ model }}
{%- endif %}

def GenLean.Solver.entry := GenLean.Solver.main GenLean.Solver.searched GenLean.Solved.help {
  level := {{ level }}
  first := nat_lit {{ first }}
  known := {{ known }}
  effort := { search := {{ search_moves }}, proof := {{ effort.proof }}, bound := {{ effort.bound }} } }


