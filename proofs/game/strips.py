"""Prints strips.csv, and keeps the certificates in the census folder that is its argument.

It runs `avoidsat` from the PATH, or the program in AVOIDSAT.
"""

import csv
import json
import os
import subprocess
import sys
from typing import Any

# For each height, the census's time for a class. A strip gets a hundredth of it, as work.
SECONDS = {2: 300, 3: 300, 4: 300, 5: 180}


def census(height: int, folder: str) -> list[Any]:
    seconds = SECONDS[height]
    options = f"--shape 3x3 --only game-strips --height {height} --timeout {seconds}"
    # A shard leaves the folder's tables alone.
    rest = ["--shard", "0/1", "--json", "--out", folder]
    command = [
        os.environ.get("AVOIDSAT", "avoidsat"),
        "census",
        *options.split(),
        *rest,
    ]
    run = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True)
    return [json.loads(line) for line in run.stdout.splitlines()]


def main() -> None:
    out = csv.writer(sys.stdout, lineterminator="\n")
    out.writerow(["pattern", "size", "first", "cycle"])
    for records in zip(
        *(census(height, sys.argv[1]) for height in SECONDS), strict=True
    ):
        for record in (record for record in records if record["verdict"] != "fixed"):
            for strip in record["game_strips"]:
                winners = (
                    " ".join(map(str, strip.get(key, ())))
                    for key in ("winners", "cycle")
                )
                out.writerow([*record["patterns"], strip["size"], *winners])


if __name__ == "__main__":
    main()
