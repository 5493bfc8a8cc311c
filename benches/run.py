"""Builds avoidsat and reruns every benchmark, or the suites named, beside the peers.

python3 benches/run.py [fixed] [extremal] [classes] [formulas] [ssat] [game] [outside] [census]
    [reading] [growth] [structure]
"""

import subprocess
import sys

from harness import HERE

SUITES = [
    "fixed",
    "structure",
    "extremal",
    "classes",
    "formulas",
    "growth",
    "ssat",
    "game",
    "outside",
    "census",
    "reading",
]


def main() -> None:
    wanted = sys.argv[1:] or SUITES
    if unknown := set(wanted) - set(SUITES):
        raise SystemExit(f"no such suite: {', '.join(sorted(unknown))}")
    subprocess.run(["cargo", "build", "--release"], cwd=HERE.parent, check=True)
    for suite in wanted:
        print(f"\n## {suite}", flush=True)
        subprocess.run([sys.executable, str(HERE / f"{suite}.py")], check=True)


if __name__ == "__main__":
    main()
