"""A position in a model."""

from __future__ import annotations

import base64
import contextlib
import copy
from collections.abc import Mapping
from enum import Enum
from typing import Any, Literal, NoReturn, SupportsIndex, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ._connection import Answer, Connection
from ._error import Error

Action: TypeAlias = str | SupportsIndex | Enum | Mapping[str, Any] | tuple[Any, ...]

_COLOURS = bytes.maketrans(b"0123456789abcdef", bytes(range(16)))


class State:
    """A position in a model. It never changes, so a search can step from it again.

    States of one `Model` are equal if their level, outcome, board and world are,
    however they were reached. Lean frees the world when Python drops the state.
    """

    __slots__ = ("__weakref__", "_connection", "_known", "_screen")

    def __init__(self, connection: Connection, described: Answer) -> None:
        """States come from `Model.start`, `Model.follow` and `State.step`."""
        self._connection = connection
        self._known = described
        self._screen: NDArray[np.int8] | None = None

    def step(
        self,
        action: Action,
        x: SupportsIndex | Mapping[str, Any] | None = None,
        y: SupportsIndex | None = None,
    ) -> State:
        """Returns the state after an action.

        An action is a name such as `"ACTION4"`, `"right"` or `"ACTION6 12,30"`, a
        number, or a `GameAction`. A click's place may also be given as `x` and `y`,
        or as the toolkit's `{"x": 12, "y": 30}`.

        `"RESET"` gives the start of this state's attempt. Any other action raises
        `Error` unless this state's outcome is `"ok"`.
        """
        if x is not None and isinstance(x, Mapping):
            action = (action, x)
        elif x is not None or y is not None:
            action = {"action": action, "x": x, "y": y}
        request = {"op": "step", "state": self._known["state"], "action": action}
        if guessed := self._connection.habits.before_step():
            request["prefetch"] = guessed
        return State(self._connection, self._connection.ask(request))

    def solve(
        self, timeout: float = 10, *, to: Literal["win", "unknown"] = "win"
    ) -> list[str] | None:
        """Returns the shortest win from here that the planner finds, or `None`.

        It searches for at most `timeout` seconds, once the model's native code is
        built. With `to="unknown"`, the actions end in a step that the model calls so.
        """
        request = {"op": "solve", "state": self._known["state"], "timeout": timeout}
        actions: list[str] | None = self._connection.ask({**request, "to": to}).get(
            "actions"
        )
        return actions

    @property
    def outcome(self) -> Literal["ok", "won", "lost", "unknown"]:
        """Play goes on, the level is won or lost, or the model does not say."""
        outcome: Literal["ok", "won", "lost", "unknown"] = self._known["outcome"]
        return outcome

    @property
    def level(self) -> int:
        """The level, from 1. A state that is won still belongs to the level won."""
        return int(self._known["level"])

    @property
    def screen(self) -> NDArray[np.int8] | None:
        """The 64 x 64 colours, as `screen[y][x]`. It is read-only, and drawn on demand.

        It is `None` if the outcome is `"unknown"`, or the model has its own parser.
        """
        if self._screen is None and (digits := self._detail("screen")):
            colours = digits.encode().translate(_COLOURS)
            self._screen = np.frombuffer(colours, np.int8).reshape(64, 64)
            self._known["screen"] = None
        return self._screen

    @property
    def reading(self) -> Any:
        """What the model's own parser should read here, or `None` if it has none."""
        return copy.deepcopy(self._detail("reading"))

    @property
    def fired(self) -> list[str]:
        """The names of the rules whose guards held on the step that led here."""
        return list(self._detail("fired"))

    @property
    def world(self) -> str | None:
        """The world as Lean prints it, or `None` if the outcome is `"unknown"`."""
        world: str | None = self._detail("world")
        return world

    def _detail(self, name: str) -> Any:
        self._connection.habits.asked.add(name)
        if name not in self._known:
            request = {"op": "get", "state": self._known["state"], "want": [name]}
            self._known[name] = self._connection.ask(request).get(name)
        return self._known[name]

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, State):
            return NotImplemented
        return self is other or (
            self._connection is other._connection
            and self._detail("key") == other._detail("key")
        )

    def __hash__(self) -> int:
        return hash(self._detail("key"))

    def __repr__(self) -> str:
        return f"<State of level {self.level}: {self.outcome}>"

    def _repr_png_(self) -> bytes | None:
        """A notebook shows this, or else the text if there is no screen to be had."""
        with contextlib.suppress(Error):
            if png := self._detail("png"):
                return base64.b64decode(png)
        return None

    def __copy__(self) -> State:
        return self

    def __deepcopy__(self, memo: object) -> State:
        return self

    def __reduce__(self) -> NoReturn:
        raise TypeError("a state lives in its model's process; pickle its actions")

    def __del__(self) -> None:
        self._connection.unused.append(self._known["state"])
