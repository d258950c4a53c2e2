{%- if let Some(writers) = writers -%}
namespace GenLean.Readings
mutual
{{ writers }}end
end GenLean.Readings

def GenLean.Serve.entry : IO Unit :=
  GenLean.Serve.parsed _root_.{{ model }} GenLean.Readings.read GenLean.Readings.write0
{%- else -%}
def GenLean.Serve.entry : IO Unit := GenLean.Serve.drawn _root_.{{ model }}
{%- endif %}

