"""The package leaves its interpreter alone."""

import os
import signal
import subprocess
import sys
import threading
from pathlib import Path

import pytest

import avoidsat

# Far beyond any search, so that only a limit ends it.
HARD = {"patterns": "11/11", "size": 40, "method": "solver", "threads": 1}


def test_ctrl_c_keeps_what_was_established():
    # The timer's thread runs only if the search has released the interpreter's lock.
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Timer(2, os.kill, [os.getpid(), signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt) as caught:
        avoidsat.ex(**HARD, cert="partial", timeout=300)
    signal.signal(signal.SIGINT, previous)
    partial = caught.value.partial
    assert partial is avoidsat.last_interrupted()
    assert (partial.verdict, partial.stopped) == ("unknown", "interrupt")
    assert avoidsat.verify("partial").lower == partial.lower < partial.upper
    assert avoidsat.ex("11/11", 3).upper == 6


def test_a_timeout_is_no_error():
    answer = avoidsat.ex(**HARD, timeout="100ms")
    assert (answer.verdict, answer.stopped) == ("unknown", "timeout")


def test_memory_leaves_out_what_the_host_holds():
    held = b"x" * (200 << 20)
    assert avoidsat.ex("11/11", 4, method="solver", memory="100M", threads=1).verdict == "exact"
    del held


def test_no_signal_is_taken_over():
    script = "import avoidsat, os; avoidsat.ex('11/11', 3); os.kill(os.getpid(), 15)"
    assert subprocess.run([sys.executable, "-c", script]).returncode == -signal.SIGTERM


def test_the_solvers_own_variables_cannot_end_the_process(monkeypatch, command):
    monkeypatch.setenv("CADICAL_API_TRACE", "no/such/file")
    monkeypatch.setenv("CADICAL_HOME", "somewhere")
    assert avoidsat.fixed("10/01", size=4, method="counter").verdict == "fixed"
    assert command("fixed", "10/01").returncode == 0
    monkeypatch.setenv("CADICAL_LIDRUP_TRACE", "no/such/file")
    with pytest.raises(avoidsat.InputError, match="CADICAL_LIDRUP_TRACE"):
        avoidsat.fixed("10/01", size=4, method="counter")


def test_the_command_has_its_version_and_exit_codes(command):
    assert command("--version").stdout.startswith(f"avoidsat {avoidsat.__version__}\n")
    assert command("fixed", "2413").returncode == 2
    assert command("ex", "11/11", "--size", "40", "--timeout", "0").returncode == 3


def test_a_jobs_scripts_call_the_command_and_not_the_interpreter(command):
    made = command(
        "split", "heavier", "11/11", "--size", "4", "--weight", "9", "--cubes", "2", "--job", "job"
    )
    assert made.returncode == 0, made.stderr
    assert str(Path(sys.executable).with_name("avoidsat")) in Path("job/work.sh").read_text()


def test_the_stubs_are_installed():
    folder = Path(avoidsat.__file__).parent
    assert (folder / "py.typed").exists()
    assert (folder / "_native.pyi").exists()
