"""A model with its own parser has readings in place of screens."""

import json
import shutil

import numpy as np
from support import MODELS

import gen_lean


def corridor(x):
    screen = np.full((64, 64), 5)
    screen[10][x] = 9
    return screen


def opening(path, x):
    data = {"action_input": {"id": "RESET"}, "frame": [corridor(x).tolist()]}
    data |= {"state": "NOT_FINISHED", "levels_completed": 0}
    path.write_text(json.dumps({"data": data}) + "\n")


def test_the_parser_reads_each_new_first_screen(tmp_path):
    folder = shutil.copytree(MODELS / "corridor", tmp_path / "corridor")
    shutil.copytree(MODELS / "corridor-parsed", folder, dirs_exist_ok=True)
    (folder / "runs").mkdir()
    opening(folder / "runs/win.jsonl", 0)
    opening(tmp_path / "later.jsonl", 1)
    with gen_lean.load(folder, parse=True) as model:
        state = model.start().step("right")
        assert (state.screen, state.reading["dot"]) == (None, [1, 10])
        assert model.follow(tmp_path / "later.jsonl") == state
        assert model.start(reading=state.reading) == state
        assert model.start(screen=corridor(2)) == state.step("right")
