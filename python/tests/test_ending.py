"""However Python ends, it leaves no process and no temporary folder."""

import os
import signal
import subprocess
import sys
import time

import pytest
from support import ENDLESS, edit, eventually, loop_on_interact, processes_with

import gen_lean

LOOPING = """
import gen_lean
model = gen_lean.load("gate", deadline=600)
state = model.start()
print(flush=True)
state.step("interact")
"""
CHECKING = "import gen_lean; print(flush=True); gen_lean.check('gate')"
# A shell's background job inherits an ignored SIGINT, and Python leaves that so.
AS_IN_A_TERMINAL = (
    "import signal; signal.signal(signal.SIGINT, signal.default_int_handler)\n"
)


@pytest.fixture
def is_clean(gate, tmp_path, monkeypatch):
    """Every process that is started from now on has the folder in its environment."""
    folder = tmp_path / "tmp"
    folder.mkdir()
    monkeypatch.setenv("TMPDIR", str(folder))
    return lambda: not processes_with(str(folder)) and not list(folder.iterdir())


def test_closing_and_an_exception(is_clean):
    with pytest.raises(KeyError), gen_lean.load("gate") as model:
        state = model.start()
        assert not is_clean()
        raise KeyError
    assert is_clean()
    model.close()
    assert state.outcome == "ok"
    with pytest.raises(gen_lean.Error, match="closed"):
        state.step(4)


def test_dropping_the_model_and_then_its_last_state(is_clean):
    state = gen_lean.load("gate").start()
    assert state.step(4).outcome == "ok"
    del state
    assert is_clean()


def test_an_exit_without_closing(is_clean):
    script = "import gen_lean; model = gen_lean.load('gate'); raise KeyError"
    ran = subprocess.run([sys.executable, "-c", script], check=False)
    assert ran.returncode == 1
    assert is_clean()


@pytest.mark.parametrize("script", [LOOPING, CHECKING], ids=["step", "check"])
@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGKILL])
def test_a_signal_while_lean_spins(is_clean, gate, script, how):
    loop_on_interact(gate)
    if script == CHECKING:
        guard = f"#guard let w : World := ⟨0, 0, 0, true⟩; {ENDLESS} < 7\n\ndef step"
        edit(gate / "Step.lean", "def step", guard)
    command = [sys.executable, "-c", AS_IN_A_TERMINAL + script]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as python:
        try:
            python.stdout.readline()
            time.sleep(3)
            assert python.poll() is None
            python.send_signal(how)
            assert python.wait(60) == -how
        finally:
            python.kill()
    eventually(is_clean)


def test_a_forked_python_neither_uses_nor_ends_the_model(model):
    if (child := os.fork()) == 0:
        try:
            model.start()
        except gen_lean.Error:
            model.close()
            os._exit(0)
        os._exit(1)
    assert os.waitpid(child, 0)[1] == 0
    assert model.start().outcome == "ok"
