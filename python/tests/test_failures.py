import pytest
from support import edit, loop_on_interact

import gen_lean


def test_no_lean_says_what_to_run(monkeypatch, tmp_path):
    monkeypatch.delenv("GEN_LEAN_LEAN", raising=False)
    monkeypatch.setenv("PATH", "")
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    with pytest.raises(gen_lean.Error, match="run `gen-lean setup`"):
        gen_lean.load("tu93")
    assert gen_lean.check("tu93").verdict == "unchecked"


def test_a_compile_error_has_the_authors_file_and_line(gate):
    edit(gate / "Step.lean", "w.y - 1", "w.z - 1")
    for command in (gen_lean.load, gen_lean.check):
        with pytest.raises(gen_lean.Error, match=r"gate/Step\.lean:14") as caught:
            command("gate")
        assert (caught.value.file, caught.value.line) == ("gate/Step.lean", 14)


def test_a_name_stays_a_name():
    with pytest.raises(gen_lean.Error, match="`--help` is neither a folder"):
        gen_lean.load("--help")
    with pytest.raises(gen_lean.Error, match="--deadline"):
        gen_lean.load("tu93", deadline=-1)


def test_a_step_that_loops_is_named_and_earlier_states_live_on(gate):
    loop_on_interact(gate)
    with gen_lean.load("gate", deadline=2) as model:
        state = model.start().step("right")
        with pytest.raises(gen_lean.Error, match="`step` gave no answer") as caught:
            state.step("interact")
        assert caught.value.file == "gate/Step.lean"
        assert state.step("right").world.startswith("{ x := 3, y := 1, left := 14")


def test_a_drawing_that_fails_fails_no_step(gate):
    edit(gate / "Render.lean", "Frame.filled 5", "Frame.filled [5, 5][w.x - 1]!")
    with gen_lean.load("gate") as model:
        near = model.start().step("right")
        # By now screens are fetched ahead.
        assert all(near.step("interact").screen[0][0] == 3 for _ in range(20))
        far = near.step("right")
        assert far.outcome == "ok"
        with pytest.raises(gen_lean.Error, match="`render` crashed after ACTION4"):
            _ = far.screen
