{% if let Some(name) = alias -%}
noncomputable abbrev model : {{ kind.claims }}.Model := {{ name }}
{% endif -%}
theorem _root_.GenLean.Solved.opens : (model.level {{ level }} ({% if !kind.draws %}GenLean.Readings.read {% endif %}GenLean.Recorded.first{{ level }})).isSome = true := by
  decide +kernel

noncomputable def L{{ level }}_board : model.Board := (Option.get _ GenLean.Solved.opens).1
noncomputable def L{{ level }}_start : model.World := (Option.get _ GenLean.Solved.opens).2

theorem L{{ level }}_opens : {{ kind.claims }}.Opens {{ kind.subject }} {{ level }} GenLean.Recorded.first{{ level }} L{{ level }}_board L{{ level }}_start :=
  GenLean.Solver.opens_of_isSome GenLean.Solved.opens

