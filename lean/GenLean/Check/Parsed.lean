import GenLean.Reference.Parsed
import GenLean.Check.Claims

/-! From checked attempts to the claims about a model with its own screen parser. -/

namespace GenLean.Check.Read
open Record

/-- The model, as the checks see it. -/
noncomputable abbrev setup (m : Parsed.Model) (read : Nat → m.Reading) :=
  GenLean.Check.setup (m.blind read) (m.shows read)

variable {m : Parsed.Model} {read : Nat → m.Reading} {play : Play Nat} {a : Attempt Nat}
  {b : m.Board} {w : m.World}

theorem consistent {all : List (Evidence (setup m read))}
    (covers : all.map (·.attempt) = play.attempts) : Parsed.Consistent m read play :=
  ⟨GenLean.Check.consistent covers, grounded covers⟩

theorem opens {n first : Nat} (o : Opening (setup m read) n first b w) :
    Parsed.Opens m read n first b w := o.1

theorem winnable (r : Replays (setup m read) a b w) : Parsed.Winnable m b w := ⟨_, r.2.2⟩

theorem noLevels : Parsed.Faithful m read play [] := List.forall_mem_nil _

/-- Adds the level of certified attempt number `i`. -/
theorem faithful {levels : List Nat} (r : Replays (setup m read) a b w) (i : Nat)
    (certified : play.wins[i]? = some a) (rest : Parsed.Faithful m read play levels) :
    Parsed.Faithful m read play (a.level :: levels) :=
  List.forall_mem_cons.2
    ⟨⟨a, List.mem_of_getElem? certified, rfl, b, w, r.1.1, r.1.2, r.2.1, r.2.2.2⟩, rest⟩

end GenLean.Check.Read
