/-! # The theorems -/

/-- On every covered step of every recording, every rule whose guard holds has its effect. -/
theorem consistent : {{ kind.claims }}.Consistent {{ kind.subject }} GenLean.Recorded.play :=
  {{ concluding }}.consistent GenLean.Checked.covers
{% if kind.draws %}
/-- The model draws every covered screen as recorded, and gives every recorded outcome. -/
theorem grounded : GenLean.Grounded model GenLean.Recorded.play :=
  {{ lemmas }}.grounded GenLean.Checked.covers
{% endif %}
/-- How often each rule fired, and how much of the record is covered. -/
theorem guard_hits : {{ kind.claims }}.GuardHits {{ kind.subject }} GenLean.Recorded.play
    { hits := {{ hits }}
      uncovered := {{ counts.uncovered }}
      unexplained := {{ counts.unexplained }}
      pixels := {{ counts.pixels }}
      ignored := {{ counts.ignored }} } :=
  {{ lemmas }}.guardHits GenLean.Checked.covers (by decide +kernel) (by with_unfolding_all eq_refl)
{% if !wins.is_empty() %}
/-- The model replays the certified attempt on each of these levels, and wins on its last action. -/
theorem faithful : {{ kind.claims }}.Faithful {{ kind.subject }} GenLean.Recorded.play {{ levels }} :=
{%- for win in wins %}
  {{ concluding }}.faithful GenLean.Checked.win{{ win.level }} {{ win.index }} (by with_unfolding_all eq_refl) <|
{%- endfor %}
  {{ concluding }}.noLevels
{% endif %}
{%- for win in wins %}
noncomputable def L{{ win.level }}_board : model.Board := GenLean.Checked.board{{ win.level }}
noncomputable def L{{ win.level }}_start : model.World := GenLean.Checked.start{{ win.level }}

theorem L{{ win.level }}_opens : {{ kind.claims }}.Opens {{ kind.subject }} {{ win.level }} GenLean.Recorded.first{{ win.level }} L{{ win.level }}_board L{{ win.level }}_start :=
  {{ concluding }}.opens GenLean.Checked.opening{{ win.level }}

/-- Level {{ win.level + 1 }} can be won. -/
theorem L{{ win.level }}_winnable : {{ kind.claims }}.Winnable model L{{ win.level }}_board L{{ win.level }}_start :=
  {{ concluding }}.winnable GenLean.Checked.win{{ win.level }}
{% endfor %}
#print {{ guard_hits }}

