"""A running model."""

from __future__ import annotations

import os
from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ._connection import Connection
from ._error import Error
from ._process import Flag, Paths, StrPath
from ._state import Action, State


def load(
    game: StrPath,
    *,
    runs: Paths = (),
    parse: bool = False,
    deadline: float | None = None,
    lean: StrPath | None = None,
    memory: int | None = None,
    timeout: int | None = None,
) -> Model:
    """Compiles and starts a model: a folder, or the name of a built-in one.

    It need not agree with its recordings. Those, and `runs`, give each level's first
    screen. `deadline` is the seconds that one step or drawing may take, 10 by default.
    The other arguments are the flags of `gen-lean serve`.

    Raises `Error` if the model does not compile, or if there is no Lean.
    """
    flags: dict[str, Flag] = {"runs": runs, "parse": parse, "deadline": deadline}
    flags |= {"lean": lean, "memory": memory, "timeout": timeout}
    return Model(Connection(game, flags))


class Model:
    """A model that runs in a Lean process. Use it in a `with` block, or `close` it.

    It starts in Lean's interpreter, and changes to native code once that is built.
    """

    def __init__(self, connection: Connection) -> None:
        """Models come from `load`."""
        self._connection = connection

    @property
    def game_id(self) -> str:
        """The game that `model.toml` names, such as `"tu93-0768757b"`."""
        return str(self._connection.greeting["game_id"])

    @property
    def levels(self) -> list[int]:
        """The levels, from 1, whose first screens the model's recordings show."""
        return list(self._connection.greeting["levels"])

    @property
    def rules(self) -> list[str]:
        """The names of the model's rules."""
        return list(self._connection.greeting["rules"])

    def start(
        self, level: int = 1, screen: ArrayLike | None = None, *, reading: Any = None
    ) -> State:
        """Returns the start of a level, counted from 1.

        `screen` is its first screen, as 64 rows of 64 colours. Left out, it comes from
        the model's recordings. A model with its own parser also takes that screen's
        `reading`. The outcome is `"unknown"` if the model leaves the level out.
        """
        request = {"op": "start", "level": level, "screen": screen, "reading": reading}
        if screen is not None and not isinstance(screen, (list, tuple)):
            request["screen"] = np.asarray(screen)
        return State(self._connection, self._connection.ask(request))

    def follow(self, recording: StrPath) -> State:
        """Returns the state where a recording ends.

        It warns if the model disagrees with an outcome of the last attempt, or with
        the last screen if it draws screens. Where the model cannot go along, the
        outcome is `"unknown"`.
        """
        request = {"op": "follow", "recording": os.path.abspath(recording)}
        return State(self._connection, self._connection.ask(request))

    def step_many(
        self, steps: Iterable[tuple[State, Action]], *, screens: bool = False
    ) -> list[State]:
        """Returns `state.step(action)` for each pair, several times as fast.

        With `screens`, each state is drawn in the same request.
        """
        pairs = list(steps)
        if any(state._connection is not self._connection for state, _ in pairs):
            raise Error("a state belongs to another model")
        numbered = [(state._known["state"], action) for state, action in pairs]
        want = ["screen"] if screens else []
        request = {"op": "step_many", "steps": numbered, "want": want}
        if guessed := self._connection.habits.before_batch():
            request["prefetch"] = guessed
        answer = self._connection.ask(request)
        return [State(self._connection, one) for one in answer["states"]]

    def compile(self) -> bool:
        """Waits for the native code, and returns whether it now runs.

        Where the toolchain cannot build it, a warning says why.
        """
        return bool(self._connection.ask({"op": "compile"})["native"])

    def close(self) -> None:
        """Ends Lean. States keep what was already asked of them, and tell no more."""
        self._connection.close()

    def __enter__(self) -> Model:  # noqa: PYI034 (`Self` needs Python 3.11)
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"<Model {self._connection.greeting['game']} of {self.game_id}>"
