import json
import subprocess
import sys
from pathlib import Path

import pytest

COMMAND = Path(sys.executable).with_name("avoidsat")


@pytest.fixture(autouse=True)
def _scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def command():
    def run(*arguments):
        return subprocess.run([COMMAND, *arguments], capture_output=True, text=True, timeout=300)

    return run


@pytest.fixture
def command_json(command):
    return lambda *arguments: [
        json.loads(line) for line in command(*arguments, "--json").stdout.splitlines()
    ]
