unsafe def GenLean.Serve.native : IO Unit := do
{%- if hints.is_none() %}
  unless (← IO.getEnv "{{ self::ROLE }}") == some "plan" do return ← GenLean.Serve.entry
{%- endif %}
  GenLean.Serve.Plan.run {% if parsed %}(_root_.{{ model }}.blind GenLean.Readings.read){% else %}_root_.{{ model }}{% endif %} {{ hints.unwrap_or("{}") }}

@[implemented_by GenLean.Serve.native] opaque GenLean.Serve.main : IO Unit

{% if has_main -%}
-- This runs before the model's own `main`, and never returns.
initialize GenLean.Serve.main *> IO.Process.exit 0
{%- else -%}
def main : IO Unit := GenLean.Serve.main
{%- endif %}

