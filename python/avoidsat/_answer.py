"""Checked answers, and what can be made of them."""

from __future__ import annotations

import itertools
import json
import tempfile
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from . import _display, _files, _native
from ._matrix import MOST_CELLS_DRAWN, Matrix
from ._options import Limits, PathLike, checked
from ._record import Record, Table
from ._session import open_session, run

if TYPE_CHECKING:
    from typing_extensions import Unpack

_VALUES = ("formula", "weight", "lower", "upper", "weights", "total", "slope", "intercept", "from")
_GAME = ("grundy", "winners", "cycle")
_SUMMARY = ("size", "verdict", *_VALUES, "winner", "move", "loser", *_GAME, "stopped")


class Answer(Record):
    """A claim that has passed the checker, with its evidence. It prints as an account of the proof.

    Its attributes are the keys of the command line's JSON, with `from_` for `from`. Matrices are
    nested lists of int, and coordinates and players count from 1. A key that does not apply to
    this answer is `None`; `"key" in answer` tells which do.

    All answers: command, patterns, size, verdict, certified, assumptions, matrices, stopped.
    fixed: weight, or on every board count, formula, law.
    ex, sat, ssat: lower, upper, total; on a strip slope, intercept, from_, values; on every board
        lower_bound, upper_bound, least, formula, lower_formula, upper_formula.
    spectrum: weights, undecided, counts.
    bounded: upper, excluded, condition, reason.
    growth: lower_order, upper_order.
    game: players, winner, move, loser, grundy, winning_moves; on a strip winners, from_, cycle; on
        every board rules, length, boards.
    inspect: weight, copy, open.
    """

    command: str
    patterns: list[Matrix]
    size: str
    """Such as "5x6", "5xn" or "all"; for a refuted claim, the board that refutes it."""
    verdict: str
    """The short answer. Beside "unknown", the values that are given are still proved."""
    certified: bool
    assumptions: list[Any]
    """The published theorems that the answer rests on, usually none."""
    matrices: list[Matrix]
    """A counterexample, the best matrix, a witness, or one for each weight or class."""
    stopped: Literal["timeout", "memory", "interrupt", "incomplete", "work"] | None
    seconds: float | None
    solver: str | None
    certificate: str | None
    """The folder in which `cert=` saved it."""
    cells: Matrix | Literal["ferrers", "skew"] | None
    copies: str | None

    weight: int | None
    count: list[dict[str, Any]] | None
    """The weight on every board: the sum of coefficient * prod(max(0, side - margin))."""
    conjecture: str | None
    """The formula that the boards of an unknown fixed count suggest. It is not proved."""
    formula: str | None
    law: str | None
    boards: list[dict[str, Any]] | None

    lower: int | None
    upper: int | None
    total: int | None
    """With `list=True`, the number of optimal matrices without symmetry."""
    lower_bound: list[dict[str, Any]] | None
    upper_bound: list[dict[str, Any]] | None
    """In the form of `count`, for sides of at least `least`."""
    least: list[int] | None
    lower_formula: str | None
    upper_formula: str | None
    lower_order: str | None
    upper_order: str | None
    """Orders of growth on square boards, such as "n log n" or "n^(3/2)"."""
    slope: int | None
    intercept: int | None
    from_: Any
    """Of a strip, the length from which the formula or `cycle` holds; of a game, its position."""
    values: list[int] | None
    """Of a strip, the values for n = 1 to `from_` - 1."""

    weights: list[int] | None
    undecided: list[int] | None
    counts: dict[int, int] | None
    """With `count=True`, the maximal matrices of each weight. These are not certified."""
    counts_certified: bool | None
    excluded: int | None
    condition: str | None
    reason: str | None

    players: int | None
    winner: int | None
    move: list[int] | None
    loser: int | None
    grundy: int | None
    winning_moves: list[list[int]] | None
    winners: list[int] | None
    """Of a strip, the winners for n = 1 to `from_` - 1, or else for the solved lengths."""
    cycle: list[int] | None
    """The winners from n = `from_` on, repeated for ever."""
    can_be_made_to_lose: list[int] | None
    cannot_be_made_to_lose: list[int] | None
    length: list[dict[str, Any]] | None
    rules: list[dict[str, Any]] | None
    rule: str | None
    strategy: str | None
    strategies: list[str] | None

    copy: list[list[int]] | None
    open: list[list[int]] | None

    def __init__(self, native: _native.Answer, **further: Any) -> None:
        super().__init__(json.loads(native.json()) | further)
        self.__dict__["_native"] = native

    @cached_property
    def _native(self) -> _native.Answer:
        """After unpickling, the evidence passes the checker again when it is first needed."""
        self._folder = tempfile.TemporaryDirectory(prefix="avoidsat-")
        for name, content in self._certificate.items():
            Path(self._folder.name, name).write_bytes(content)
        return run({}, lambda session: session.verify(self._folder.name))

    @cached_property
    def _certificate(self) -> dict[str, bytes]:
        with tempfile.TemporaryDirectory(prefix="avoidsat-") as folder:
            files = Path(open_session({}).save(self._native, folder)).iterdir()
            return {file.name: file.read_bytes() for file in files if file.is_file()}

    def __getstate__(self) -> dict[str, Any]:
        quick = {"account": self.account, "value": self.value, "_certificate": self._certificate}
        return {k: v for k, v in vars(self).items() if k not in ("_native", "_folder")} | quick

    @cached_property
    def value(self) -> int | None:
        """The value of ex, sat or ssat, or the fixed count, on one board. `None` unless exact."""
        return self._native.value()

    @cached_property
    def account(self) -> list[str]:
        """What was proved, a sentence at a time."""
        return self._native.account()

    def explain(self, **limits: Unpack[Limits]) -> str:
        """The whole account, with the laws behind it."""
        options = checked("explain", limits, Limits)
        return run(options, lambda session: session.explain(self._native))

    def save(self, folder: PathLike, **limits: Unpack[Limits]) -> Path:
        """Saves the certificate, and returns where it is. One that proves more is never lost."""
        options = checked("save", limits, Limits)
        return Path(run(options, lambda session: session.save(self._native, folder)))

    def report(
        self,
        file: PathLike | None = None,
        *,
        format: Literal["markdown", "latex"] | None = None,
        force: bool = False,
        **limits: Unpack[Limits],
    ) -> str:
        """The theorem and its proof for people, which is also written to a .md or .tex `file`.

        A file that has been edited is refused, unless `force` is given.
        """
        kind = format or ("markdown" if file is None else _files.format_of(file, _files.REPORTS))
        options = checked("report", limits, Limits)
        output = None if file is None else _native.Output(file, force)
        text = run(options, lambda session: session.report(self._native, kind))
        if output is not None:
            output.write(text, False)
        return text

    def lean(self, folder: PathLike, **limits: Unpack[Limits]) -> dict[str, Any]:
        """Adds the answer to a Lake package, in which `lake build` checks it. Lean is not run.

        Returns the theorem's `module` and `statement`, and whether it `trusts_compiler`.
        """
        options = checked("lean", limits, Limits)
        module, statement, trusts = run(options, lambda session: session.lean(self._native, folder))
        return {"module": module, "statement": statement, "trusts_compiler": trusts}

    def emit(self, folder: PathLike, **limits: Unpack[Limits]) -> int:
        """Writes each refutation as CNF, LRAT and DRAT, and returns how many there are."""
        options = checked("emit", limits, Limits)
        return run(options, lambda session: session.emit(self._native, folder))

    def draw(self, format: str = "text") -> str:
        """The answer's matrices as "text", "inline", "latex" or "svg"."""
        return self._native.draw(format)

    def __str__(self) -> str:
        return "\n".join([self._heading(), *self.account])

    def _heading(self) -> str:
        patterns = self._keys["patterns"]
        return f"Pattern{'s' * (len(patterns) > 1)}: {' '.join(patterns)}"

    def __repr__(self) -> str:
        values = " ".join(f"{key}={self._keys[key]!r}" for key in _SUMMARY if key in self)
        return f"<{self._question()}: {values}>"

    def _question(self) -> str:
        return " ".join([self._keys["command"], *self._keys["patterns"]])

    def _repr_latex_(self) -> str:
        return self._native.latex()

    def _repr_html_(self) -> str:
        patterns, svgs = self._keys["patterns"], []
        drawn = self._keys.get("matrices", [])
        if sum(map(len, [*patterns, *drawn])) <= MOST_CELLS_DRAWN:
            svgs.append(open_session({}).draw(patterns, "svg"))
            svgs += [self.draw("svg")] if drawn else []
        heading = f"{self._question()}: {self.verdict}"
        return _display.card(heading, self._native.html(), svgs)


class Verification(Answer):
    """A checked certificate. Its verdict is "verified", and its other keys are the claim's.

    A partial answer verifies too, and `claim.verdict` is then "unknown".
    """

    folder: str
    claim: Answer

    def __init__(self, native: _native.Answer, folder: str) -> None:
        super().__init__(native, command="verify", verdict="verified", folder=folder)
        self.claim = Answer(native)
        self._keys["claim"] = self.claim.to_dict()


class Answers(Table[Answer]):
    """The answers for a range of sizes, in its order."""

    _shown = ("folder", "patterns", *_SUMMARY)

    def save(self, folder: PathLike, **limits: Unpack[Limits]) -> list[Path]:
        """Saves each certificate in a subfolder that is named for its size."""
        # An answer may draw on the files of a smaller board's certificate, which saving replaces.
        saved = [answer.save(Path(folder, answer.size), **limits) for answer in reversed(self)]
        return saved[::-1]

    def __str__(self) -> str:
        groups = itertools.groupby(self, Answer._heading)
        lines = ([heading, *(answer.account[0] for answer in group)] for heading, group in groups)
        return "\n".join(itertools.chain.from_iterable(lines))

    def __repr__(self) -> str:
        return "[" + ",\n ".join(map(repr, self)) + "]"
