"""The small game's files and wins, and ways to play, edit and watch."""

import time
from pathlib import Path

REPOSITORY = Path(__file__).resolve().parents[2]
GAMES = REPOSITORY / "tests/environment_files"
MODELS = REPOSITORY / "tests/models"

WINS = [
    ["down", "down", "right", "right", "right", "right"],
    ["click 33,13", *["right"] * 6],
    ["click 1,21", "down", *["right"] * 4, "up", "right", "right"],
]
NUMBERS = {
    "reset": 0,
    "up": 1,
    "down": 2,
    "left": 3,
    "right": 4,
    "interact": 5,
    "click": 6,
}

# Keeps Lean busy for hours, in little memory.
ENDLESS = "(10 ^ 15 + w.x).fold (fun i _ sum => (sum + i) % 7) 0"


def send(env, action):
    """Plays an action of `WINS`, or of a plan, in a toolkit environment."""
    from arcengine import GameAction

    name, *place = action.replace(",", " ").split()
    button = GameAction.from_id(NUMBERS[name]) if name in NUMBERS else GameAction[name]
    return env.step(button, dict(zip("xy", map(int, place))))


def after(state, actions):
    for action in actions:
        state = state.step(action)
    return state


def edit(path, old, new):
    text = path.read_text()
    assert old in text
    path.write_text(text.replace(old, new, 1))


def loop_on_interact(gate):
    endless = f".interact => .ok {{ w with x := {ENDLESS} }}"
    edit(gate / "Step.lean", ".interact => .ok w", endless)


def processes_with(text):
    """The ids of the processes that have this text in their environment."""
    found = []
    for folder in Path("/proc").glob("[0-9]*"):
        try:
            if text.encode() in (folder / "environ").read_bytes():
                found.append(int(folder.name))
        except OSError:
            continue
    return found


def eventually(holds):
    started = time.monotonic()
    while not holds():
        assert time.monotonic() - started < 60, "it never happened"
        time.sleep(0.02)
