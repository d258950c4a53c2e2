import GenLean.Reference.Claims
import GenLean.Check.Win

/-! From checked attempts to the claims about a model that draws its screens. -/

namespace GenLean.Check
open Record

/-- The model, as the checks see it. One with its own parser has another `shows`. -/
def setup (m : Model) (shows := m.shows) : Setup m.Board m.World Frame :=
  ⟨m.level, m.step, shows, fun b => (m.compared b).count, m.rules⟩

variable {m : Model} {play : Play Frame} {shows : m.Board → m.World → Frame → Bool}
  {all : List (Evidence (setup m shows))}

theorem playSound (covers : all.map (·.attempt) = play.attempts) :
    Sound (setup m shows) (play.attempts.map (·.steps.length)).sum (m.transitions play)
      (total all) := by
  rw [Model.transitions, ← covers]
  exact total_sound all

theorem consistent (covers : all.map (·.attempt) = play.attempts) : Consistent m play :=
  (playSound covers).obey

/-- With the model's own `shows`, this is `Grounded`. -/
theorem grounded (covers : all.map (·.attempt) = play.attempts) :
    (∀ a ∈ play.attempts, ∀ b w, m.level a.level a.first = some (b, w) → shows b w a.first = true) ∧
    ∀ t ∈ m.transitions play, t.agrees shows = true := by
  refine ⟨?_, (playSound covers).agree⟩
  rw [← covers]
  clear covers
  induction all with
  | nil => nofun
  | cons e _ ih => exact List.forall_mem_cons.2 ⟨e.opening, ih⟩

theorem guardHits {counts : Counts} (covers : all.map (·.attempt) = play.attempts)
    (names : counts.hits.map (·.1) = m.rules.map (·.name))
    (h : counts.hits.map (·.2) = (total all).hits ∧
      counts.uncovered + (total all).covered = play.stray + (total all).steps ∧
      counts.unexplained = (total all).unexplained ∧ counts.pixels = (total all).pixels ∧
      counts.pixels + counts.ignored = 4096 * (total all).screens) :
    GuardHits m play counts := by
  have sound := playSound covers
  rw [sound.hits, sound.covered, sound.steps, sound.unexplained, sound.pixels, sound.screens] at h
  exact ⟨(List.zip_of_prod names h.1).trans List.zip_map', h.2⟩

theorem Replays.winnable {a : Attempt Frame} {b : m.Board} {w : m.World}
    (r : Replays (setup m shows) a b w) : Winnable m b w :=
  ⟨_, r.legal, r.wins⟩

theorem noLevels : Faithful m play [] := nofun

/-- Adds the level of certified attempt number `i`. -/
theorem Replays.faithful {a : Attempt Frame} {b : m.Board} {w : m.World} {levels : List Nat}
    (r : Replays (setup m) a b w) (i : Nat) (certified : play.wins[i]? = some a)
    (rest : Faithful m play levels) : Faithful m play (a.level :: levels) :=
  List.forall_mem_cons.2
    ⟨⟨a, List.mem_of_getElem? certified, rfl, b, w, r.starts, r.shows, r.agree, r.wins⟩, rest⟩

end GenLean.Check
