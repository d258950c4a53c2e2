"""The commands that give a verdict.

Each keyword argument is the flag of that name. All also take `lean`, `jobs`,
`timeout` and `memory`.
"""

import json
import os
import sys
from collections.abc import Iterator, Mapping
from typing import Any

from ._error import Error
from ._process import Flag, Paths, Process, StrPath

_LISTS = {
    *("failures", "gaps", "probed", "rules", "saved", "solutions", "theorems"),
    *("borrowed", "games", "skipped_files", "unsolved", "warnings", "wins"),
}
_OTHERS = {
    *("archive", "changes", "game", "game_id", "lean_version", "levels", "message"),
    *("model_name", "parser_trusted", "peak_mb", "pixels", "playback", "reading_type"),
    *(
        "real",
        "sandboxed",
        "seconds",
        "sha256",
        "site",
        "skipped",
        "steps",
        "your_steps",
        "zip",
    ),
}


class Report(Mapping[str, Any]):
    """What a command prints under `--json`, as a mapping and as attributes.

    As an attribute, a key that does not apply is an empty list or `None`.
    """

    verdict: str
    """`proved`, `replayed`, `intact`, `foreign`, `rejected` or `unchecked`."""
    message: str
    failures: list[dict[str, Any]]
    warnings: list[str]

    def __init__(self, keys: Mapping[str, Any]) -> None:
        """Reports come from `check`, `build`, `verify`, `probe` and `solve`."""
        self._keys = dict(keys)

    def __getattr__(self, name: str) -> Any:
        keys = self.__dict__.get("_keys", {})
        if name in keys or name in _LISTS or name in _OTHERS:
            return keys.get(name, [] if name in _LISTS else None)
        raise AttributeError(f"a report has no key {name!r}")

    def __getitem__(self, name: str) -> Any:
        return self._keys[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._keys)

    def __len__(self) -> int:
        return len(self._keys)

    def __bool__(self) -> bool:
        """Whether the command passed, so that `assert check(...)` can fail."""
        return self.verdict not in ("rejected", "unchecked")

    def __repr__(self) -> str:
        return f"<Report {self.verdict}: {self.message}>"


def check(
    game: StrPath, *, runs: Paths = (), quick: bool = False, **flags: Flag
) -> Report:
    """Proves a model on its recordings and `runs`, or with `quick` only replays it.

    A rejection is a report with `failures`. Bad input raises `Error`.
    """
    return _run("check", game, {"runs": runs, "quick": quick, **flags})


def build(
    game: StrPath | None = None,
    out: StrPath | None = None,
    *,
    runs: Paths = (),
    zip: bool = False,
    **flags: Flag,
) -> Report:
    """Proves a model, and writes its archive in `out`, by default `archive`.

    The report's `archive` is the new folder, and its `sha256` the seal. With
    `all=True` in place of `game` it builds every built-in model into one site, and
    `games` has a report for each.
    """
    return _run("build", game, {"out": out, "runs": runs, "zip": zip, **flags})


def verify(
    path: StrPath, *, sha256: str | None = None, runs: Paths = (), **flags: Flag
) -> Report:
    """Checks an archive in a sandbox, and its model on `runs`, trusting no author.

    With `games`, the real game must repeat the archive's runs, and with `probe` the
    model must fit so many fresh steps.
    """
    return _run("verify", path, {"sha256": sha256, "runs": runs, **flags})


def probe(
    game: StrPath,
    games: StrPath = "environment_files",
    *,
    steps: int | None = None,
    seed: int | None = None,
    save: StrPath | None = None,
    **flags: Flag,
) -> Report:
    """Hunts for play on which a model and the real game in `games` disagree.

    A disagreement is a report with `failures`. `saved` lists the recordings that were
    written in `save`, and `real` has the steps and the seed.
    """
    own = {"games": games, "steps": steps, "seed": seed, "save": save}
    return _run("probe", game, {**own, **flags})


def solve(
    game: StrPath,
    *,
    level: int | None = None,
    after: StrPath | None = None,
    no_proof: bool = False,
    out: StrPath | None = None,
    **flags: Flag,
) -> Report:
    """Finds wins, and proves that none is shorter. The report has `solutions`.

    With `no_proof` it only plans. With `after` it starts where that recording ends.
    """
    own = {"level": level, "after": after, "no_proof": no_proof, "out": out}
    return _run("solve", game, {**own, **flags})


def _run(verb: str, subject: StrPath | None, flags: Mapping[str, Flag]) -> Report:
    is_chosen = flags.get("python") or os.environ.get("GEN_LEAN_PYTHON")
    if flags.get("games") is not None and not is_chosen:
        flags = {**flags, "python": sys.executable}
    process = Process(verb, subject, flags)
    try:
        report = Report(json.loads(process.receive()))
    finally:
        process.end()
    if report.verdict == "error":
        raise Error(report.message)
    return report
