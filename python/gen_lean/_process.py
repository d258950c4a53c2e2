"""Finds the `gen-lean` command, and runs it so that it ends when Python does."""

import contextlib
import functools
import importlib.metadata
import os
import select
import shutil
import subprocess
import tempfile
import time
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import IO, TypeAlias, cast

from ._error import Error

StrPath: TypeAlias = str | os.PathLike[str]
Paths: TypeAlias = StrPath | Iterable[StrPath]
Flag: TypeAlias = Paths | float | None

_SECONDS_TO_END = 5
# To wake a sleeping core takes longer than a step of most models.
_SECONDS_AWAKE = 0.0003
# Where the cores are busy, each yield would cost a whole turn of another program.
_SECONDS_OF_A_TURN = 0.001
_CALM_PER_SECOND_LOST = 30


class Process:
    """One run of `gen-lean VERB SUBJECT --json`."""

    def __init__(
        self, verb: str, subject: StrPath | None, flags: Mapping[str, Flag]
    ) -> None:
        self.owner = os.getpid()
        words = [_command(), verb, "--json", f"--end-with={self.owner}"]
        for name, value in flags.items():
            words += _spelled("--" + name.replace("_", "-"), value)
        if subject is not None:
            words += ["--", os.fspath(subject)]
        # Its progress is not shown, and a file cannot fill up and block it.
        self._stderr = tempfile.TemporaryFile()  # noqa: SIM115
        try:
            self._child = subprocess.Popen(
                words,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=self._stderr,
            )
        except OSError as cause:
            self._stderr.close()
            raise Error(f"cannot start {words[0]}: {cause}") from cause
        self._stdin = cast("IO[bytes]", self._child.stdin)
        self._stdout = cast("IO[bytes]", self._child.stdout)
        self._output = select.poll()
        self._output.register(self._stdout, select.POLLIN)
        self._calm_until = 0.0

    def send(self, line: bytes) -> None:
        """If the command has ended, the next `receive` says why."""
        try:
            self._stdin.write(line)
            self._stdin.flush()
        except BrokenPipeError:
            pass

    def receive(self) -> bytes:
        """Returns the next line that the command prints."""
        self._stay_awake()
        line = self._stdout.readline()
        if line.endswith(b"\n"):
            return line
        code = self._child.wait()
        self._stderr.seek(0)
        said = self._stderr.read().decode(errors="replace")[-2000:]
        raise Error(f"gen-lean ended with code {code}\n{said}".rstrip())

    def _stay_awake(self) -> None:
        started = now = time.perf_counter()
        if started < self._calm_until:
            return
        while now - started < _SECONDS_AWAKE and not self._output.poll(0):
            os.sched_yield()
            now = time.perf_counter()
        if now - started > _SECONDS_OF_A_TURN:
            self._calm_until = now + min(_CALM_PER_SECOND_LOST * (now - started), 1)

    def end(self) -> None:
        """Returns once the command, and every Lean that it started, is gone."""
        # A forked copy of Python leaves the command to its parent.
        if os.getpid() != self.owner:
            return
        self._child.terminate()
        for pipe in (self._stdout, self._stdin, self._stderr):
            with contextlib.suppress(BrokenPipeError):
                pipe.close()
        try:
            self._child.wait(_SECONDS_TO_END)
        except subprocess.TimeoutExpired:
            self._child.kill()
            self._child.wait()


def _spelled(flag: str, value: Flag) -> list[str]:
    """With `=`, a value that starts with a dash stays a value."""
    if value is None or isinstance(value, bool):
        return [flag] if value else []
    if isinstance(value, (str, os.PathLike)):
        return [f"{flag}={os.fspath(value)}"]
    if isinstance(value, Iterable):
        return [word for path in value for word in _spelled(flag, path)]
    return [f"{flag}={int(value) if value % 1 == 0 else value}"]


@functools.cache
def _command() -> str:
    """The wheel's own command comes first, since `PATH` may lack it or hold another."""
    site = Path(__file__).parent.parent
    wheels = importlib.metadata.distributions(name="gen-lean", path=[str(site)])
    listed = [file for wheel in wheels for file in wheel.files or []]
    # `pip install --target` puts it in `bin`, and lists another place.
    places = [site / "bin/gen-lean"]
    places += [Path(file.locate()) for file in listed if file.name == "gen-lean"]
    found = next(filter(Path.is_file, places), None) or shutil.which("gen-lean")
    if found is None:
        raise Error("the gen-lean command is missing; install the package again")
    return os.path.abspath(found)
