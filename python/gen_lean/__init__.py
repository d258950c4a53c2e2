"""Ask a Lean model of an ARC-AGI-3 game, prove it, and record real play for it.

>>> import gen_lean
>>> with gen_lean.load("tu93") as model:
...     model.start(level=1).step("ACTION4").outcome
'ok'
"""

from ._commands import Report, build, check, probe, solve, verify
from ._error import Error
from ._model import Model, load
from ._record import Recorder, record
from ._state import State

__all__ = [
    "Error",
    "Model",
    "Recorder",
    "Report",
    "State",
    "build",
    "check",
    "load",
    "probe",
    "record",
    "solve",
    "verify",
]
