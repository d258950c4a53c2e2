"""The package's one exception."""

import re

_PLACE = re.compile(r"^ *--> (.+):(\d+):\d+$|\A([^\n:]+):(\d+): ", re.MULTILINE)


class Error(Exception):
    """Bad input, a model that fails to compile or to answer, or no Lean.

    `file` and `line` are the first place that the message names, or `None`.
    """

    def __init__(self, message: str) -> None:
        super().__init__(message.removeprefix("error: "))
        place = _PLACE.search(message)
        self.file: str | None = (place[1] or place[3]) if place else None
        self.line: int | None = int(place[2] or place[4]) if place else None
