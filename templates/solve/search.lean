def _root_.GenLean.Solver.searched : GenLean.Model :=
{%- if parsed %}
  { {{ model }}.blind GenLean.Readings.read with
    render := fun _ w => (GenLean.Solver.printed {{ model }}.readingRepr ({{ model }}.view w)).hash.toNat }
{%- else %}
  {{ model }}
{%- endif %}

def GenLean.Solver.entry := GenLean.Solver.main GenLean.Solver.searched GenLean.Solved.help {
  level := {{ level }}
  first := nat_lit {{ first }}
  recorded := {{ recorded }}
  searchMoves := {{ search_moves }}
  proofMoves := {{ proof_moves }} }


