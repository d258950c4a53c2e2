"""The small game, played through the real toolkit."""

import copy
import gzip
import json
import os
import random
import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from support import GAMES, REPOSITORY, WINS, after, edit, send

import gen_lean

OUTCOMES = {"NOT_FINISHED": "ok", "GAME_OVER": "lost"}


def play(env, actions):
    return [send(env, action) for action in actions][-1]


def steps_of(gate, path):
    """The total and uncovered steps that a recording adds to the model's own."""
    own = gen_lean.check(gate, quick=True).steps
    report = gen_lean.check(gate, runs=[path], quick=True)
    assert report.verdict == "replayed"
    return [report.steps[key] - own[key] for key in ("total", "uncovered")]


@pytest.mark.parametrize("is_native", [False, True])
def test_the_model_follows_the_real_game(env, gate, is_native):
    from arcengine import GameAction

    # No other test has this text, so its native code cannot be in the cache.
    edit(gate / "Step.lean", "def step", f"-- {gate}\ndef step")
    with gen_lean.load(gate) as model:
        assert not is_native or model.compile()
        first = play(env, WINS[0]).frame[-1]
        state, chance = model.start(level=2, screen=first), random.Random(1)
        for _ in range(300):
            action = GameAction.from_id(chance.choice([1, 2, 3, 3, 4, 5, 6]))
            place = {"x": chance.randrange(30, 38), "y": 13}
            answer, state = env.step(action, place), state.step(action, **place)
            assert state.outcome == OUTCOMES[answer.state.name]
            assert np.array_equal(state.screen, answer.frame[-1])
            if state.outcome == "lost":
                env.reset()
                state = state.step(GameAction.RESET)


def test_a_plan_from_where_play_stands_wins_the_real_game(env, gate, model):
    env = gen_lean.record(env, "run.jsonl")
    play(env, [*WINS[0], "right"])
    plan = model.follow("run.jsonl").solve(timeout=30)
    assert play(env, plan).levels_completed == 2
    report = gen_lean.solve(gate, after="run.jsonl", no_proof=True)
    assert (report.verdict, report.solutions[0]["level"]) == ("replayed", 3)


@pytest.mark.parametrize("name", ["new/run.jsonl", "run.jsonl.gz"])
def test_a_recording_has_every_step_and_can_be_followed_live(env, gate, model, name):
    env = gen_lean.record(env, name)
    assert model.follow(name) == model.start()
    play(env, ["right", "down", "up"])
    assert model.follow(name).outcome == "lost"
    env.reset()
    play(env, WINS[0])
    assert model.follow(name) == model.start(level=2)
    play(env, [*WINS[1], *WINS[2][:2]])
    assert model.follow(name) == after(model.start(level=3), WINS[2][:2])
    assert play(env, WINS[2][2:]).state.name == "WIN"
    assert env.observation_space.levels_completed == 3
    assert model.follow(name).outcome == "won"
    assert steps_of(gate, name) == [2 + sum(map(len, WINS)), 0]


def test_a_line_has_the_last_two_grids(env):
    from arcengine import GameAction

    env = gen_lean.record(env, "run.jsonl.gz")
    play(env, WINS[0])
    place = {"x": np.int64(33), "y": 13}
    answer = env.step(GameAction.ACTION6, data=place, reasoning={"why": "private"})
    line = gzip.decompress(Path("run.jsonl.gz").read_bytes()).splitlines()[-1]
    data = json.loads(line)["data"]
    assert len(answer.frame) == 3
    assert np.array_equal(data["frame"], answer.frame[1:])
    assert data["action_input"] == {"id": "ACTION6", "data": {"x": 33, "y": 13}}
    assert (data["game_id"], data["levels_completed"]) == ("ga01-0123abcd", 1)


def test_a_step_that_was_missed_or_failed_ends_its_attempt(env, gate, model):
    from arcengine import GameAction

    recorded = gen_lean.record(env, "run.jsonl")
    send(recorded, "down")
    send(env, "down")
    send(recorded, "right")
    with pytest.warns(UserWarning), pytest.raises(gen_lean.Error, match="outside"):
        model.follow("run.jsonl")
    recorded.reset()
    assert recorded.step(GameAction.ACTION6, {"x": "left", "y": 1}) is None
    send(recorded, "right")
    assert steps_of(gate, "run.jsonl") == [3, 2]


def test_a_number_is_recorded_and_a_branch_is_not(env, gate):
    env = gen_lean.record(env, "run.jsonl")
    env = gen_lean.record(env, "run.jsonl")
    env.step(2)
    send(copy.deepcopy(env), "up")
    if (child := os.fork()) == 0:
        send(env, "up")
        os._exit(0)
    os.waitpid(child, 0)
    copy.copy(env).step(np.int64(2))
    send(env, "right")
    assert steps_of(gate, "run.jsonl") == [3, 0]


def test_recording_again_loses_nothing(env, gate):
    play(gen_lean.record(env, "run.jsonl"), ["down", "down"])
    env.reset()
    play(gen_lean.record(env, "run.jsonl"), ["right"])
    assert steps_of(gate, "run.jsonl") == [3, 0]
    cut = Path("run.jsonl").read_bytes()[:-9]
    other = Path("run.jsonl").read_bytes().replace(b"ga01", b"ls20")
    files = {"a.py": b"x = 1\n", "cut": cut, "b.gz": b"plain\n", "other": other}
    files["plan"] = b'{"data": {"action_input": {"id": 4}}}\n'
    for name, text in files.items():
        Path(name).write_bytes(text)
        with pytest.raises(gen_lean.Error, match=name):
            gen_lean.record(env, name)
        assert Path(name).read_bytes() == text
    with pytest.raises(gen_lean.Error, match="None is not an environment"):
        gen_lean.record(None, "other.jsonl")


def test_following_warns_where_the_model_disagrees(env, gate):
    edit(gate / "Step.lean", "walk b w { w with x := w.x + 1 }", ".lost w")
    edit(gate / "Step.lean", "w.y + 1", "w.y")
    env = gen_lean.record(env, "run.jsonl")
    with gen_lean.load(gate) as model:
        send(env, "down")
        with pytest.warns(UserWarning, match=r"run\.jsonl:2: the model draws another"):
            assert model.follow("run.jsonl").outcome == "ok"
        play(env, ["down", "right", "right"])
        with pytest.warns(UserWarning, match=r"run\.jsonl:4: the model says `lost`"):
            assert model.follow("run.jsonl").outcome == "unknown"


@pytest.mark.usefixtures("env")
def test_the_agent_of_the_manual_wins_and_notices_a_wrong_model(gate):
    page = (REPOSITORY / "docs/python.md").read_text()
    [agent] = re.findall(r"```python\n(# agent\.py.*?)```", page, re.DOTALL)
    Path("agent.py").write_text(agent)
    Path("environment_files").symlink_to(GAMES)
    command = [sys.executable, "agent.py", "ga01", "gate"]
    ran = subprocess.run(command, capture_output=True, text=True, check=True)
    assert ran.stdout.endswith("won in 6\nlevel 2: won in 7\nlevel 3: won in 9\n")
    edit(gate / "Render.lean", "w.cell 9", "w.cell (if w.x < 3 then 9 else 10)")
    ran = subprocess.run(command, capture_output=True, text=True, check=False)
    assert "surprise" in ran.stderr
    assert gen_lean.check("gate", runs="run.jsonl", quick=True).verdict == "rejected"
