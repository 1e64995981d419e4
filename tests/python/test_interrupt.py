"""Ctrl+C, during each call that can take long."""

import signal
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest

import tokenstep

engine = tokenstep.load()
LONG = "Once upon a time there was a cat. " * 3000


@pytest.fixture(scope="module")
def real():
    return tokenstep.load(Path(__file__).parents[2] / "downloads/smollm2-135m-instruct.gguf")


@pytest.fixture
def press_ctrl_c():
    """A signal that has Ctrl+C's handler, once the process has worked for 20 ms."""
    before = signal.signal(signal.SIGVTALRM, signal.default_int_handler)
    yield lambda: signal.setitimer(signal.ITIMER_VIRTUAL, 0.02)
    signal.setitimer(signal.ITIMER_VIRTUAL, 0)
    signal.signal(signal.SIGVTALRM, before)


@pytest.mark.parametrize(
    ("work", "passes"),
    [
        (lambda: engine.generate("Once", "top-p", 1, 100_000), 100_000),
        (lambda: engine.generate_many("Once", "top-p", range(50), 2000), 100_000),
        (lambda: engine.speculate(engine, "Once", "top-p", 1, 100_000), 100_000),
        (lambda: engine.beam_search("Once", 8, 1000), 8000),
        (lambda: engine.score(LONG), len(LONG)),
    ],
    ids=["generate", "generate_many", "speculate", "beam_search", "score"],
)
def test_ctrl_c_stops_long_work_and_does_no_harm(press_ctrl_c, work, passes):
    before = engine.tokens_read
    press_ctrl_c()
    with pytest.raises(KeyboardInterrupt):
        work()
    assert engine.tokens_read - before < passes / 2
    call = "Once", "top-p", 1, 300
    assert engine.generate(*call).text == tokenstep.load().generate(*call).text


@pytest.mark.parametrize("call", ["logits", "attention", "step", "generate", "read_ahead"])
def test_ctrl_c_stops_the_reading_of_a_long_prompt(press_ctrl_c, real, call):
    ids = real.encode(f"{call}: {LONG}")[:900]
    more = {"step": ["greedy"], "generate": ["greedy"], "read_ahead": [900]}.get(call, [])
    before = real.tokens_read
    press_ctrl_c()
    with pytest.raises(KeyboardInterrupt):
        getattr(real, call)(ids, *more)
    assert real.tokens_read - before < 450


def test_ctrl_c_stops_a_load(press_ctrl_c):
    press_ctrl_c()
    with pytest.raises(KeyboardInterrupt) as raised:
        tokenstep.load(Path(__file__).parents[2] / "downloads/gpt2", precision="8-bit")
    assert "_read_folder" in [frame.name for frame in raised.traceback]


def test_ctrl_c_stops_a_training(press_ctrl_c):
    press_ctrl_c()
    with pytest.raises(KeyboardInterrupt):
        tokenstep.train(LONG, steps=1_000_000)


def test_a_real_sigint_ends_a_program_in_the_middle_of_generate():
    # A background job inherits an ignored SIGINT, and Python then installs no handler.
    program = """import signal, tokenstep
signal.signal(signal.SIGINT, signal.default_int_handler)
engine = tokenstep.load()
print(flush=True)
try:
    engine.generate("Once", "top-p", count=100_000)
finally:
    print(engine.tokens_read)
"""
    with psutil.Popen([sys.executable, "-c", program], stdout=subprocess.PIPE) as child:
        child.stdout.readline()
        began = child.cpu_times().user
        while child.cpu_times().user < began + 0.1:
            time.sleep(0.01)
        child.send_signal(signal.SIGINT)
        assert 0 < int(child.stdout.read()) < 50_000
        assert child.wait() == -signal.SIGINT
