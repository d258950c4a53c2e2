/-! # The theorems -/

/-- On every covered step of every recording, every rule whose guard holds has its effect. -/
theorem consistent : GenLean.Consistent model GenLean.Recorded.play :=
  GenLean.Check.consistent GenLean.Checked.covers

/-- The model draws every covered screen as recorded, and gives every recorded outcome. -/
theorem grounded : GenLean.Grounded model GenLean.Recorded.play :=
  GenLean.Check.grounded GenLean.Checked.covers

/-- How often each rule fired, and how much of the record is covered. -/
theorem guard_hits : GenLean.GuardHits model GenLean.Recorded.play
    { hits := {{ hits }}
      uncovered := {{ counts.uncovered }}
      unexplained := {{ counts.unexplained }}
      pixels := {{ counts.pixels }}
      ignored := {{ counts.ignored }} } :=
  GenLean.Check.guardHits GenLean.Checked.covers (by with_unfolding_all eq_refl) (by decide +kernel)
{% if !wins.is_empty() %}
/-- The model replays the certified attempt on each of these levels, and wins on its last action. -/
theorem faithful : GenLean.Faithful model GenLean.Recorded.play {{ levels }} :=
{%- for win in wins %}
  GenLean.Checked.win{{ win.level }}.faithful {{ win.index }} (by with_unfolding_all eq_refl) <|
{%- endfor %}
  GenLean.Check.noLevels
{% endif %}
{%- for win in wins %}
noncomputable def L{{ win.level }}_board : model.Board := GenLean.Checked.opening{{ win.level }}.board
noncomputable def L{{ win.level }}_start : model.World := GenLean.Checked.opening{{ win.level }}.world

theorem L{{ win.level }}_opens : GenLean.Opens model {{ win.level }} GenLean.Recorded.first{{ win.level }} L{{ win.level }}_board L{{ win.level }}_start :=
  GenLean.Checked.opening{{ win.level }}.starts

/-- Level {{ win.level + 1 }} can be won. -/
theorem L{{ win.level }}_winnable : GenLean.Winnable model L{{ win.level }}_board L{{ win.level }}_start :=
  GenLean.Checked.win{{ win.level }}.winnable
{% endfor %}
#print {{ guard_hits }}

