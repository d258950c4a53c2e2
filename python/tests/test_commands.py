import pytest
from support import GAMES, WINS, edit

import gen_lean


def test_check_build_and_verify(gate):
    assert gen_lean.check(gate, quick=True).verdict == "replayed"
    built = gen_lean.build(gate, "proofs", zip=True, jobs=2)
    assert (built.verdict, built.failures) == ("proved", [])
    assert built.levels == built["levels"] == {"total": 3, "won": 3}
    assert gen_lean.verify(built.zip, sha256=built.sha256).verdict == "proved"
    assert gen_lean.verify(built.zip, sha256="0" * 64).verdict == "rejected"


def test_build_takes_all_in_place_of_a_game(gate):
    report = gen_lean.build(all=True, out=gate / "site", lean="nowhere")
    assert (report.verdict, report.games, report.site) == ("unchecked", [], None)
    with pytest.raises(gen_lean.Error, match="<GAME>"):
        gen_lean.build()


def test_solve(gate):
    report = gen_lean.solve(gate, level=1, effort=1000)
    [solution] = report.solutions
    assert len(solution["actions"]) == len(WINS[0])


def test_a_rejection_is_a_report_and_the_model_still_serves(gate):
    edit(gate / "Render.lean", "w.cell 9", "w.cell (if w.x < 3 then 9 else 10)")
    report = gen_lean.check(gate, quick=True)
    assert (report.verdict, bool(report)) == ("rejected", False)
    assert report.failures[0]["action"] == "ACTION4"
    with gen_lean.load(gate) as model:
        assert model.start().step(4).step(4).screen[4][12] == 10


def test_bad_input_raises(gate):
    (gate.parent / "bad.jsonl").write_text("Notes\n")
    for runs in ("bad.jsonl", [gate.parent / "bad.jsonl"]):
        with pytest.raises(gen_lean.Error, match=r"bad\.jsonl:1: ") as caught:
            gen_lean.check(gate, runs=runs)
        assert caught.value.line == 1
    with pytest.raises(gen_lean.Error, match="--no-such"):
        gen_lean.check(gate, no_such=True)
    with pytest.raises(AttributeError, match="verdikt"):
        _ = gen_lean.check(gate, quick=True).verdikt


def test_probe_and_verify_use_this_python_for_the_real_game(gate):
    pytest.importorskip("arc_agi")
    clean = gen_lean.probe(gate, GAMES, steps=30, seed=2**60 + 1)
    assert (clean.verdict, clean.failures, clean.saved) == ("replayed", [], [])
    assert (clean.real["steps"], clean.real["seed"]) == (30, 2**60 + 1)
    built = gen_lean.build(gate, no_check=True)
    assert gen_lean.verify(built.archive, games=GAMES).real["replayed"] > 0
    assert gen_lean.probe(gate).verdict == "unchecked"

    edit(gate / "Step.lean", ".interact => .ok w", ".interact => .lost w")
    wrong = gen_lean.probe(gate, games=GAMES, steps=300, seed=1, save="found")
    assert (wrong.verdict, wrong.failures[0]["actions"]) == ("rejected", ["ACTION5"])
    assert not gen_lean.check(gate, runs=wrong.saved, quick=True)
