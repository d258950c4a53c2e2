"""Plans each level of some models, and plays every plan in the real game.

Usage: planning.py GAMES [PLAIN_LS20]. Prints a line of JSON for each search.
"""

import gzip
import json
import random
import re
import shutil
import subprocess
import sys
import time
from pathlib import Path
from typing import Any

import numpy as np

import gen_lean

GAMES = sys.argv[1]
FIXTURES = Path(__file__).resolve().parents[2] / "fixtures"
SHORTEST = {
    "tu93": [18, 10, 19, 17, 29, 28, 14, 21, 29],
    "lp85": [5, 8, 16, 12, 9, 19, 5, 5],
    "ft09": [4, 7, 14, 16, 21, 13],
    "cd82": [5, 6, 16, 13, 13, 16],
    "ls20": [13, 45, 39, 43, 44, 72, 53],
}
LS20_HINTS = """import GenLean.Solve.Hints
import Step

def hints : GenLean.Solve.Hints Board World where
  key b w := .of (w.pos, w.key, w.energy, w.refills, w.gates, b.changers.map (·.at w.time),
    b.changers.map (·.at (w.time + 1)))
"""
# A bar that counts the moves loses fewer pixels than this.
CHANGED_PIXELS = 8


class Game:
    """A recorded win, as the way to each level of the real game."""

    def __init__(self, win: Path) -> None:
        with gzip.open(win) as file:
            lines = [json.loads(line)["data"] for line in file]
        self.id: str = lines[0]["game_id"]
        self.firsts: list[dict[str, Any]] = []
        self.ways: list[list[Any]] = []
        for count, line in enumerate(lines, 1):
            if line["levels_completed"] == len(self.firsts):
                self.firsts.append(line)
                self.ways.append([action(one) for one in lines[:count]])
        self.levels = range(1, len(self.firsts))

    def play(self, level: int, actions: list[str]) -> int:
        """Writes played.jsonl, and returns the number of levels that it clears."""
        Path("played.jsonl").unlink(missing_ok=True)
        subprocess.run(
            ["gen-lean", "play", self.id, "-", "--games", GAMES, "--out=played.jsonl"],
            input=json.dumps(self.ways[level - 1] + actions).encode(),
            capture_output=True,
            check=True,
        )
        last = Path("played.jsonl").read_text().splitlines()[-1]
        return int(json.loads(last)["data"]["levels_completed"])


def action(line: dict[str, Any]) -> dict[str, Any]:
    given = line["action_input"]
    place = {key: given["data"][key] for key in "xy" if key in (given["data"] or {})}
    return {"action": given["id"], **place}


def bare_copy(name: str) -> Game:
    """Leaves a model with no Solve/, and no recording but each level's first screen."""
    game, folder = Game(FIXTURES / name / "runs/win.jsonl.gz"), Path(name)
    shutil.copytree(
        FIXTURES / name, name, ignore=shutil.ignore_patterns("Solve", "runs")
    )
    manifest = folder / "model.toml"
    manifest.write_text(re.sub("certified = .*", "", manifest.read_text()))
    (folder / "runs").mkdir()
    for level, line in zip(game.levels, game.firsts, strict=False):
        opening = {**line, "frame": line["frame"][-1:], "action_input": {"id": 0}}
        (folder / f"runs/{level}.jsonl").write_text(json.dumps({"data": opening}))
    return game


def seeded_actions(name: str, game: Game, level: int) -> list[str]:
    """Five that each change more of the screen than a bar."""
    chance, actions = random.Random(level), list[str]()
    with gen_lean.load(name) as model:
        state = model.start(level)
        while len(actions) < 5:
            number = chance.choice(game.firsts[0]["available_actions"])
            place = f" {chance.randrange(64)},{chance.randrange(64)}"
            word = f"ACTION{number}{place if number == 6 else ''}"
            after = state.step(word)
            changed = np.count_nonzero(
                np.not_equal(np.array(after.screen), np.array(state.screen))
            )
            if after.outcome == "ok" and changed >= CHANGED_PIXELS:
                state = after
                actions.append(word)
    return actions


def search(title: str, name: str, game: Game, level: int, played: list[str]) -> None:
    if played:
        game.play(level, played)
    started = time.perf_counter()
    if played:
        report = gen_lean.solve(name, after="played.jsonl", no_proof=True)
    else:
        report = gen_lean.solve(name, level=level, no_proof=True)
    seconds = time.perf_counter() - started
    plan = report.solutions[0]["actions"] if report.solutions else None
    if plan and game.play(level, played + plan) != level:
        sys.exit(f"{title}: the plan for level {level} fails in the real game: {plan}")
    known = SHORTEST[name][level - 1] if name in SHORTEST and not played else None
    found = {"title": title, "level": level, "seconds": seconds, "known": known}
    print(json.dumps({**found, "actions": plan and len(plan)}), flush=True)


def compile_natively(name: str) -> None:
    with gen_lean.load(name) as model:
        model.start().solve(timeout=0.1)


def plain_ls20(source: str) -> None:
    shutil.copytree(source, "ls20", copy_function=shutil.copyfile)
    Path("ls20").chmod(0o755)
    game = Game(Path("ls20/runs/ls20-win.jsonl.gz"))
    compile_natively("ls20")
    for level in game.levels:
        search("plain-ls20", "ls20", game, level, [])
    Path("ls20/Solve").mkdir()
    Path("ls20/Solve/Hints.lean").write_text(LS20_HINTS)
    compile_natively("ls20")
    for level in (6, 7):
        search("plain-ls20 with a hint", "ls20", game, level, [])


def built_in(name: str) -> None:
    game = bare_copy(name)
    compile_natively(name)
    for level in game.levels:
        search(name, name, game, level, [])
    for level in (1, 2) if name != "tu93" else ():
        played = seeded_actions(name, game, level)
        search(f"{name} after 5 actions", name, game, level, played)


if __name__ == "__main__":
    for folder in sys.argv[2:]:
        plain_ls20(folder)
    for built_in_name in ("tu93", "lp85", "ft09", "cd82", "r11l"):
        built_in(built_in_name)
