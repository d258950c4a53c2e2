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
  searchMoves := {{ search_moves }}
  proofMoves := {{ proof_moves }} }


