"""Guesses what will be asked of the next state, since each request costs a wait."""

_STEPS_TO_LEARN = 8


class Habits:
    """The details that have been asked for after each of the last steps."""

    def __init__(self) -> None:
        self.asked: set[str] = set()
        self._streaks: dict[str, int] = {}

    def before_step(self) -> list[str]:
        """Returns what to fetch with it. One state that is not asked ends a habit."""
        asked, self.asked = self.asked, set()
        self._streaks = {name: self._streaks.get(name, 0) + 1 for name in list(asked)}
        return [name for name, n in self._streaks.items() if n >= _STEPS_TO_LEARN]

    def before_batch(self) -> list[str]:
        """A search that hashed the states of the last batch will hash the next."""
        asked, self.asked = self.asked, set()
        return ["key"] if "key" in asked else []
