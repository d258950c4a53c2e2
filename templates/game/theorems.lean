/-! # The theorems -/

/-- On every covered step of every recording, every rule whose guard holds has its effect. -/
theorem consistent : {{ kind.claims }}.Consistent {{ kind.subject }} GenLean.Recorded.play :=
  {{ kind.claims }}.Check.consistent GenLean.Checked.covers
{% if kind.draws %}
/-- The model draws every covered screen as recorded, and gives every recorded outcome. -/
theorem grounded : GenLean.Grounded model GenLean.Recorded.play :=
  GenLean.Check.grounded GenLean.Checked.covers
{% endif %}
/-- How often each rule fired, and how much of the record is covered. -/
theorem guard_hits : {{ kind.claims }}.GuardHits {{ kind.subject }} GenLean.Recorded.play
    { hits := {{ hits }}
      uncovered := {{ counts.uncovered }}
      unexplained := {{ counts.unexplained }}
      pixels := {{ counts.pixels }}
      ignored := {{ counts.ignored }} } :=
  GenLean.Check.guardHits GenLean.Checked.covers (by with_unfolding_all eq_refl) (by decide +kernel)
{% if !wins.is_empty() %}
/-- The model replays the certified attempt on each of these levels, and wins on its last action. -/
theorem faithful : {{ kind.claims }}.Faithful {{ kind.subject }} GenLean.Recorded.play {{ levels }} :=
{%- for win in wins %}
  GenLean.Checked.win{{ win.level }}.{% if kind.draws %}faithful{% else %}parsedFaithful{% endif %} {{ win.index }} (by with_unfolding_all eq_refl) <|
{%- endfor %}
  {{ kind.claims }}.Check.noLevels
{% endif %}
{%- for win in wins %}
noncomputable def L{{ win.level }}_board : model.Board := GenLean.Checked.opening{{ win.level }}.board
noncomputable def L{{ win.level }}_start : model.World := GenLean.Checked.opening{{ win.level }}.world

theorem L{{ win.level }}_opens : {{ kind.claims }}.Opens {{ kind.subject }} {{ win.level }} GenLean.Recorded.first{{ win.level }} L{{ win.level }}_board L{{ win.level }}_start :=
  GenLean.Checked.opening{{ win.level }}.starts

/-- Level {{ win.level + 1 }} can be won. -/
theorem L{{ win.level }}_winnable : {{ kind.claims }}.Winnable model L{{ win.level }}_board L{{ win.level }}_start :=
  GenLean.Checked.win{{ win.level }}.winnable
{% endfor %}
#print {{ guard_hits }}

