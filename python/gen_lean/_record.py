"""Writes the play of a toolkit environment as a recording."""

import copy
import gzip
import json
import os
import re
import uuid
import zlib
from datetime import datetime, timezone
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ._connection import plain
from ._error import Error
from ._process import StrPath

_ACTIONS = ["RESET", *(f"ACTION{number}" for number in range(1, 8))]
_KEPT = ["game_id", "state", "levels_completed", "win_levels", "available_actions"]
# A colour and its comma, padded with zeros. The last stands between two rows.
_CELLS = np.array([b"%d," % colour for colour in range(16)] + [b"|"], "S4")


def record(env: Any, path: StrPath) -> "Recorder":
    """Wraps an environment of the `arc-agi` toolkit, and writes its play to `path`.

    Each action adds a line at once, with the last two grids of its answer, so the file
    can be read during play. A name that ends in `.gz` is gzipped. An earlier recording
    at `path` is kept, and this play follows it.

    A deep copy of it, or a forked process, records nothing.

    Wrap an environment before its first action: steps are covered only from a
    recorded RESET or start of a level.
    """
    # A notebook's cell may run twice.
    if isinstance(env, Recorder) and env._path == Path(path).absolute():
        return env
    return Recorder(env, path)


class Recorder:
    """An environment that records its play. All other attributes are its own."""

    def __init__(self, env: Any, path: StrPath) -> None:
        """Recorders come from `record`."""
        if not hasattr(env, "observation_space"):
            raise Error(f"{env!r:.60} is not an environment of the arc-agi toolkit")
        self._env = env
        self._path = Path(path).absolute()
        self._is_gzipped = self._path.suffix == ".gz"
        # Its own, since the environment's play may already be in the file.
        self._guid = str(uuid.uuid4())
        self._last = env.observation_space
        self._owner = os.getpid()
        self._check_place(getattr(self._last, "game_id", ""))
        if self._last is not None:
            action = self._last.action_input
            self._write(action.id, action.data, self._last)

    def step(
        self, action: Any, data: dict[str, Any] | None = None, *more: Any, **named: Any
    ) -> Any:
        """As the environment's `step`."""
        return self._play(action, data, self._env.step, action, data, *more, **named)

    def reset(self) -> Any:
        """As the environment's `reset`."""
        return self._play("RESET", None, self._env.reset)

    def __getattr__(self, name: str) -> Any:
        if name == "_env":
            raise AttributeError(name)
        return getattr(self._env, name)

    def __copy__(self) -> "Recorder":
        return self

    def __deepcopy__(self, memo: dict[int, Any]) -> Any:
        """A branch is no part of this play, so its copy records nothing."""
        return copy.deepcopy(self._env, memo)

    def _play(
        self, action: Any, data: Any, call: Any, /, *arguments: Any, **named: Any
    ) -> Any:
        """A line with no screen ends its attempt, so no gap can pass for a step."""
        if (seen := self._env.observation_space) is not self._last:
            self._write(seen.action_input.id, seen.action_input.data, None)
        answer = None
        try:
            answer = call(*arguments, **named)
        finally:
            self._last = self._env.observation_space
            if name := _name_of(action, answer):
                self._write(name, data, answer)
        return answer

    def _write(self, action: Any, data: Any, answer: Any) -> None:
        if os.getpid() != self._owner:
            return
        place = {key: data[key] for key in "xy" if key in (data or ())}
        fields = {"guid": self._guid, "action_input": {"id": action, "data": place}}
        grids = []
        if answer is not None:
            fields |= {key: getattr(answer, key) for key in _KEPT}
            grids = [_grid(grid) for grid in answer.frame[-2:]]
        now = datetime.now(timezone.utc).isoformat()
        opening = json.dumps({"timestamp": now, "data": fields}, default=plain)[:-2]
        line = b'%s, "frame": [%s]}}\n' % (opening.encode(), b",".join(grids))
        self._append(gzip.compress(line, 1) if self._is_gzipped else line)

    def _append(self, line: bytes) -> None:
        try:
            with open(self._path, "ab") as file:
                file.write(line)
        except OSError as cause:
            raise Error(f"cannot write {self._path}: {cause.strerror}") from cause

    def _check_place(self, game_id: str) -> None:
        """Lines after another kind of file, or after a cut one, would spoil both."""
        opener = gzip.open if self._is_gzipped else open
        first = last = b""
        try:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            self._append(b"")
            with opener(self._path, "rb") as file:
                for last in file:
                    first = first or last
        except (OSError, EOFError, zlib.error) as cause:
            raise Error(f"cannot record to {self._path}: {cause}") from cause
        is_step = first.startswith(b"{") and b'"frame"' in first
        if first and not (is_step and last.endswith(b"\n")):
            raise Error(f"{self._path} is not a whole recording; choose another path")
        earlier = re.search(rb'"game_id": ?"([\w.-]+)"', first)
        if earlier and game_id and (other := earlier[1].decode()) != game_id:
            raise Error(f"{self._path} records {other}; choose another path")


def _name_of(action: Any, answer: Any) -> str | None:
    """`None` if the toolkit refused it. A server's answer may lack the action."""
    for number, name in enumerate(_ACTIONS):
        if getattr(action, "name", action) in (name, number):
            return name
    return None if answer is None else str(answer.action_input.id.name)


def _grid(grid: ArrayLike) -> bytes:
    """`json.dumps` would take several times as long as most games' steps."""
    colours = np.asarray(grid)
    if colours.shape != (64, 64) or colours.min() < 0 or colours.max() > 15:
        return json.dumps(colours.tolist()).encode()
    cells = np.full((64, 65), 16, np.intp)
    cells[:, :64] = colours
    text = _CELLS.take(cells).tobytes().translate(None, b"\0")
    return b"[[%s]]" % text[:-2].replace(b",|", b"],[")
