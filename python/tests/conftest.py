"""The tests run on an installed wheel, with the real Lean and the real toolkit."""

import logging
import shutil

import pytest
from support import GAMES, MODELS

import gen_lean


@pytest.fixture(scope="session")
def model():
    with gen_lean.load(MODELS / "gate") as loaded:
        yield loaded


@pytest.fixture
def gate(tmp_path, monkeypatch):
    """A copy of the model, to edit, in the current folder."""
    monkeypatch.chdir(tmp_path)
    return shutil.copytree(MODELS / "gate", tmp_path / "gate")


@pytest.fixture
def env(tmp_path, monkeypatch):
    arc_agi = pytest.importorskip("arc_agi")
    # Either would change how the toolkit plays, and it also reads them from ./.env.
    monkeypatch.delenv("OPERATION_MODE", raising=False)
    monkeypatch.delenv("ONLY_RESET_LEVELS", raising=False)
    monkeypatch.chdir(tmp_path)
    return arc_agi.Arcade(
        operation_mode=arc_agi.OperationMode.OFFLINE,
        environments_dir=str(GAMES),
        logger=logging.getLogger("quiet"),
    ).make("ga01")
