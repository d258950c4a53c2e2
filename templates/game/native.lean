{%- if has_main -%}
-- This runs before the model's own `main`, and never returns.
initialize GenLean.Serve.entry *> IO.Process.exit 0
{%- else -%}
def main : IO Unit := GenLean.Serve.entry
{%- endif %}

