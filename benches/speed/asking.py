"""Times tu93 from Python against the real game, and prints the figures as JSON."""

import json
import logging
import os
import random
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterable
from typing import Any

from arc_agi import Arcade, OperationMode  # type: ignore[import-untyped]
from arcengine import GameAction, GameState

import gen_lean

GAME = "tu93"
ROUNDS = 5
BATCH = 1000
CHANCE = random.Random(1)
ACTIONS = [GameAction.from_id(CHANCE.randint(1, 4)) for _ in range(10_000)]
RECORDED = ACTIONS[:1000]


def walk(model: gen_lean.Model, actions: Iterable[GameAction], draws: bool) -> None:
    state = start = model.start()
    for action in actions:
        state = state.step(action)
        assert not draws or state.screen is not None
        if state.outcome != "ok":
            state = start


def batches(model: gen_lean.Model, draws: bool) -> None:
    start = model.start()
    states = [start] * BATCH
    for first in range(0, len(ACTIONS), BATCH):
        pairs = zip(states, ACTIONS[first : first + BATCH], strict=True)
        states = model.step_many(pairs, screens=draws)
        assert not draws or all(state.screen is not None for state in states)
        states = [state if state.outcome == "ok" else start for state in states]


def play(env: Any, actions: list[GameAction]) -> None:
    """Every attempt is of level 1, as in `walk`."""
    for action in actions:
        answer = env.step(action)
        if answer.state != GameState.NOT_FINISHED or answer.levels_completed:
            env.reset()


def in_turn(work: dict[str, Callable[[], object]]) -> dict[str, float]:
    """The median seconds of each, so that a machine that drifts treats them alike."""
    seconds: dict[str, list[float]] = {name: [] for name in work}
    for _ in range(ROUNDS):
        for name, one in work.items():
            started = time.perf_counter()
            one()
            seconds[name].append(time.perf_counter() - started)
    return {name: statistics.median(all) for name, all in seconds.items()}


def megabytes() -> float:
    """Of this process, gen-lean, Lean and all else below it."""
    table = subprocess.check_output(["ps", "-eo", "pid=,ppid=,rss=,comm="], text=True)
    rows = [line.split(maxsplit=3) for line in table.splitlines()]
    family = [row for row in rows if int(row[0]) == os.getpid()]
    for member in family:  # It grows as it is read.
        family += [row for row in rows if row[1] == member[0] and row[3] != "ps"]
    assert {"gen-lean", "model"} <= {row[3] for row in family}
    return sum(int(row[2]) for row in family) / 1024


def memory(name: str, actions: list[GameAction]) -> dict[str, float]:
    sizes = []
    with gen_lean.load(GAME) as model:
        state = start = model.start()
        for count in range(1, 1_000_001):
            state = state.step(actions[count % len(actions)])
            if state.outcome != "ok":
                state = start
            if count % 100_000 == 0:
                sizes.append(megabytes())
    return {f"{name}_early": sizes[0], name: sizes[-1]}


def load() -> None:
    with gen_lean.load(GAME) as model:
        model.start()


def main() -> None:
    arcade = Arcade(
        operation_mode=OperationMode.OFFLINE,
        environments_dir=sys.argv[1],
        logger=logging.getLogger("quiet"),
    )
    envs = [arcade.make(GAME) for _ in range(ROUNDS)]
    with gen_lean.load(GAME) as model:
        assert model.compile()
        stepping = in_turn(
            {
                "step": lambda: walk(model, ACTIONS, draws=False),
                "screen": lambda: walk(model, ACTIONS, draws=True),
                "many": lambda: batches(model, draws=False),
                "many_screens": lambda: batches(model, draws=True),
                "real": lambda: play(envs.pop(), ACTIONS),
            }
        )
    figures = {name: len(ACTIONS) / seconds for name, seconds in stepping.items()}
    plain, theirs = arcade.make(GAME), arcade.make(GAME, save_recording=True)
    ours = gen_lean.record(arcade.make(GAME), "run.jsonl")
    recording = in_turn(
        {
            "plain": lambda: play(plain, RECORDED),
            "record": lambda: play(ours, RECORDED),
            "toolkit_record": lambda: play(theirs, RECORDED),
        }
    )
    for name, seconds in recording.items():
        figures[name] = (seconds - recording["plain"]) / len(RECORDED)
    figures |= in_turn({"load": load})
    # ACTION5 costs no move, so that attempt never ends.
    figures |= memory("walk", ACTIONS) | memory("chain", [GameAction.ACTION5])
    print(json.dumps(figures))


main()
