"""Prints even-squares.csv. It runs `avoidsat` from the PATH, or the program in AVOIDSAT."""

import csv
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

CLASSES = Path(__file__).resolve().parent.parent / "census/up-to-3x4.csv"
UNKNOWN = 3


def avoidsat(*arguments: str) -> Any:
    command = [os.environ.get("AVOIDSAT", "avoidsat"), *arguments, "--json"]
    run = subprocess.run(command, capture_output=True, text=True, check=False)
    if run.returncode not in (0, UNKNOWN):
        raise SystemExit(run.stderr)
    return json.loads(run.stdout)


def winner(rules: list[dict[str, Any]], side: int) -> int | None:
    def allows(least: int, step: int) -> bool:
        return side in range(least, side + 1, step) if step else side == least

    covering = (r for r in rules if all(allows(**sides) for sides in r["sides"]))
    return next((int(rule["winner"]) for rule in covering), None)


def on_even_squares(rules: list[dict[str, Any]]) -> int | None:
    """These rules have steps of at most 2, so the largest least side stands for all after it."""
    every = [sides for rule in rules for sides in rule["sides"]]
    assert all(sides["step"] <= 2 for sides in every)
    end = max((sides["least"] for sides in every), default=0) + 2
    winners = {winner(rules, side) for side in range(2, end + 1, 2)}
    return winners.pop() if len(winners) == 1 else None


def main() -> None:
    out = csv.writer(sys.stdout, lineterminator="\n")
    out.writerow(["pattern", "shape", "evidence", "winner", "rules"])
    with CLASSES.open() as file:
        classes = list(csv.DictReader(file))
    for row in classes:
        pattern, fixed = row["pattern"], row["verdict"] == "fixed"
        if fixed and row["shape"].endswith("4"):
            continue
        with tempfile.TemporaryDirectory() as folder:
            method = "auto" if fixed else "pairing"
            options = ["--method", method, "--timeout", "1h", "--cert", folder]
            answer = avoidsat("game", pattern, *options)
            if (player := on_even_squares(answer["rules"])) is None:
                continue
            account = avoidsat("verify", folder)["account"]
        words = " ".join(line for line in account if line.startswith("On every"))
        evidence = "count" if fixed else "pairing"
        out.writerow([pattern, row["shape"], evidence, player, words])


if __name__ == "__main__":
    main()
