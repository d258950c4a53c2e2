"""Plays one game through the toolkit, for the gen-lean binary, which holds this text.

The argument is the folder of the game's `metadata.json`. Each line of stdin is `null`
for a new game, or a list of actions, each `[number]` or `[6, x, y]`. Every action gets
one line of JSON, up to the one that ends the attempt.
"""

import hashlib
import json
import logging
import os
import sys
import traceback
from pathlib import Path
from typing import Any, TextIO, cast

import numpy as np
from arc_agi import (  # type: ignore[import-untyped]
    EnvironmentInfo,
    LocalEnvironmentWrapper,
)
from arcengine import FrameDataRaw, GameAction, GameState

DIGITS = b"0123456789abcdef".ljust(256, b"?")


class Fault(Exception):
    """What the game did wrong."""


class Complaints(logging.Handler):
    """The toolkit logs what a game raises, and then returns `None`."""

    first: str | None = None

    def emit(self, record: logging.LogRecord) -> None:
        error = record.exc_info[1] if record.exc_info else None
        said = record.getMessage() if error is None else raised(error)
        self.first = self.first or said


class Game:
    """A player's view of a game: it can be started, and given actions."""

    def __init__(self, info: EnvironmentInfo) -> None:
        self.complaints = Complaints()
        logger = logging.getLogger("gen-lean")
        logger.handlers, logger.propagate = [self.complaints], False
        logger.setLevel(logging.ERROR)
        self.cleared = 0
        # Unlike `Arcade`, this has no mode that could go online, and searches no folder.
        self.env = LocalEnvironmentWrapper(info, logger, scorecard_id="gen-lean")

    def step(self, number: int, *place: int) -> FrameDataRaw | None:
        action, data = GameAction.from_id(number), dict(zip("xy", place))
        return cast("FrameDataRaw | None", self.env.step(action, data))

    def describe(self, answer: FrameDataRaw | None) -> dict[str, Any]:
        if answer is None:
            raise Fault(self.complaints.first or "it gave no answer")
        if not answer.frame:
            raise Fault("it showed no screen")
        rose = answer.levels_completed > self.cleared
        self.cleared = answer.levels_completed
        return {
            "state": answer.state.name,
            "cleared": answer.levels_completed,
            "levels": answer.win_levels,
            "offered": answer.available_actions,
            "grids": [digits(grid) for grid in answer.frame[-2 if rose else -1 :]],
        }


def digits(grid: Any) -> str:
    colours = np.asarray(grid)
    if colours.shape != (64, 64) or colours.min() < 0 or colours.max() > 15:
        raise Fault("it showed a screen that is not 64 by 64 colours from 0 to 15")
    return colours.astype(np.uint8).tobytes().translate(DIGITS).decode()


def raised(error: BaseException) -> str:
    # The toolkit runs a game's text with `exec`, so its frames have no file.
    frames = traceback.extract_tb(error.__traceback__)
    lines = [frame.lineno for frame in frames if frame.filename == "<string>"]
    place = f" at line {lines[-1]}" if lines else ""
    return f"it raised {type(error).__name__}{place}: {error}"


def stay_offline(event: str, _: tuple[Any, ...]) -> None:
    if event.startswith("socket."):
        raise OSError("gen-lean plays offline")


def serve(folder: Path, requests: TextIO, answers: TextIO) -> None:
    def say(**what: Any) -> None:
        print(json.dumps(what), file=answers, flush=True)

    try:
        metadata = (folder / "metadata.json").read_text(encoding="utf-8-sig")
        info = EnvironmentInfo.model_validate_json(metadata)
        info.local_dir, name = str(folder), str(info.class_name)
        # The toolkit tries these in this order.
        usual, other = folder / f"{name.lower()}.py", folder / f"{name}.py"
        file = other if other.exists() and not usual.exists() else usual
        digest = hashlib.sha256(file.read_bytes()).hexdigest()
    except (OSError, ValueError) as error:
        return say(lacks=str(error))
    say(ready={"file": str(file), "sha256": digest})

    for request in map(json.loads, requests):
        try:
            if request is None:
                game = Game(info)
                say(answer=game.describe(game.env.observation_space))
            for action in request or ():
                before = game.cleared
                answer = game.describe(game.step(*action))
                say(answer=answer)
                if answer["state"] != GameState.NOT_FINISHED or game.cleared != before:
                    break
        except Fault as fault:
            say(fault=str(fault))
        except Exception as error:  # noqa: BLE001
            say(fault=raised(error))


def main() -> None:
    # It would change what RESET does. A `.env` file may have set it on import.
    os.environ.pop("ONLY_RESET_LEVELS", None)
    os.environ["OPERATION_MODE"] = "offline"
    sys.addaudithook(stay_offline)
    # A game that prints or reads must not reach gen-lean's pipes.
    with open(os.dup(0)) as requests, open(os.dup(1), "w") as answers:
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        os.dup2(2, 1)
        serve(Path(sys.argv[1]), requests, answers)


if __name__ == "__main__":
    main()
