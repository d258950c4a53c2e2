"""Requests to `gen-lean serve`, and their answers."""

import json
import os
import threading
import warnings
import weakref
from collections.abc import Mapping
from enum import Enum
from typing import Any, TypeAlias

import numpy as np

from ._error import Error
from ._habits import Habits
from ._process import Flag, Process, StrPath

Answer: TypeAlias = dict[str, Any]


class Connection:
    """A server, which ends when this is closed or collected, or when Python exits."""

    def __init__(self, game: StrPath, flags: Mapping[str, Flag]) -> None:
        self._process = Process("serve", game, flags)
        self.close = weakref.finalize(self, self._process.end)
        self.habits = Habits()
        self._turn = threading.Lock()
        # The next request frees these. A finaliser may run in the middle of one.
        self.unused: list[int] = []
        self.greeting = self._exchange(b"")
        if "verdict" in self.greeting:
            self.close()
        _check(self.greeting)

    def ask(self, request: dict[str, Any]) -> Answer:
        """Raises `Error` if the request fails."""
        if os.getpid() != self._process.owner:
            raise Error("this model belongs to another process; load it again here")
        with self._turn:
            if not self.close.alive:
                raise Error("the model is closed; load it again")
            if count := len(self.unused):
                request["free"] = self.unused[:count]
            line = _ENCODER.encode(request).encode() + b"\n"
            del self.unused[:count]
            answer = self._exchange(line)
        # Only the server's last words, and no failed request, name the game.
        if "verdict" in answer and "game" in answer:
            self.close()
            raise Error(f"the model has ended ({answer['message']}); load it again")
        return _check(answer)

    def _exchange(self, line: bytes) -> Answer:
        try:
            self._process.send(line)
            answer: Answer = _DECODER.raw_decode(self._process.receive().decode())[0]
        except BaseException:
            # After Ctrl-C, the answer that is still due would be taken for the next.
            self.close()
            raise
        return answer


def _check(answer: Answer) -> Answer:
    for warning in answer.get("warnings", ()):
        warnings.warn(warning, stacklevel=4)
    if "verdict" in answer:
        raise Error(answer["message"])
    return answer


def plain(value: object) -> object:
    """What JSON has in place of a numpy value or a `GameAction`."""
    if isinstance(value, Enum):
        return value.name
    if isinstance(value, (np.ndarray, np.generic)):
        return value.tolist()
    if isinstance(value, Mapping):
        return dict(value)
    raise Error(f"gen-lean cannot take a {type(value).__name__} here: {value!r:.60}")


_ENCODER = json.JSONEncoder(separators=(",", ":"), default=plain)
_DECODER = json.JSONDecoder()
