"""Runs a command under limits, and prints what it cost as Markdown."""

import json
import os
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

HERE = Path(__file__).resolve().parent
AVOIDSAT = os.environ.get("AVOIDSAT", str(HERE.parent / "target/release/avoidsat"))
IGS = str(HERE / "igs/target/release/igs-peer")
# Address space is well above resident memory, and only there to protect the machine.
ADDRESS_SPACE_KIB = 10 << 20


@dataclass
class Run:
    """One finished command. `answers` are the JSON lines that it printed."""

    code: int
    answers: list[dict[str, Any]]
    wall: float
    cpu: float
    mib: float

    @property
    def ok(self) -> bool:
        return self.code == 0

    @property
    def answer(self) -> dict[str, Any]:
        return self.answers[-1] if self.answers else {}


def address_space_kib() -> int:
    """A tighter limit that is already in force stays."""
    inherited, _ = resource.getrlimit(resource.RLIMIT_AS)
    if inherited == resource.RLIM_INFINITY:
        return ADDRESS_SPACE_KIB
    return min(ADDRESS_SPACE_KIB, inherited >> 10)


def measure(command: Sequence[str], seconds: float) -> Run:
    """Run a command, and kill it after that much wall time."""
    guard = f'ulimit -v {address_space_kib()}; exec timeout -k 5 {seconds} "$@"'
    with tempfile.TemporaryFile("w+") as out:
        began = time.monotonic()
        child = subprocess.Popen(["bash", "-c", guard, "-", *command], stdout=out)
        _, status, usage = os.wait4(child.pid, 0)
        wall = time.monotonic() - began
        child.returncode = os.waitstatus_to_exitcode(status)
        out.seek(0)
        answers = [json.loads(line) for line in out if line.startswith("{")]
    cpu = usage.ru_utime + usage.ru_stime
    return Run(child.returncode, answers, wall, cpu, usage.ru_maxrss / 1024)


def ours(*arguments: str, seconds: float) -> Run:
    """Run avoidsat with a time limit. Every answer is checked before it is printed."""
    command = [AVOIDSAT, *arguments, "--json", "--timeout", str(seconds)]
    return measure(command, 2 * seconds + 10)


def peer(*arguments: str, seconds: float) -> Run:
    """Run the general-purpose models of baseline.py, with a limit on CPU time."""
    command = [sys.executable, str(HERE / "baseline.py"), *arguments]
    return measure([*command, "--timeout", str(seconds)], 5 * seconds + 10)


def table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Print a table, each row as it comes."""
    print(f"\n| {' | '.join(header)} |\n|{' --- |' * len(header)}", flush=True)
    for row in rows:
        print(f"| {' | '.join(map(str, row))} |", flush=True)
