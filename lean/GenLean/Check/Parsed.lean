import GenLean.Reference.Parsed
import GenLean.Check.Claims

/-! From checked attempts to those claims that differ for a model with its own screen parser. -/

namespace GenLean.Parsed.Check
open Record GenLean.Check

/-- The model, as the checks see it. -/
abbrev setup (m : Model) (read : Nat → m.Reading) :=
  GenLean.Check.setup (m.blind read) (m.shows read)

variable {m : Model} {read : Nat → m.Reading} {play : Play Nat}

theorem consistent {all : List (Evidence (setup m read))}
    (covers : all.map (·.attempt) = play.attempts) : Consistent m read play :=
  ⟨GenLean.Check.consistent covers, grounded covers⟩

theorem noLevels : Faithful m read play [] := nofun

/-- Adds the level of certified attempt number `i`. -/
theorem _root_.GenLean.Check.Replays.parsedFaithful {a : Attempt Nat} {b : m.Board} {w : m.World}
    {levels : List Nat} (r : Replays (setup m read) a b w) (i : Nat)
    (certified : play.wins[i]? = some a) (rest : Faithful m read play levels) :
    Faithful m read play (a.level :: levels) :=
  List.forall_mem_cons.2
    ⟨⟨a, List.mem_of_getElem? certified, rfl, b, w, r.starts, r.shows, r.agree, r.wins⟩, rest⟩

end GenLean.Parsed.Check
