"""The keywords of each call, and their values in the forms that the native module takes."""

from __future__ import annotations

import operator
import os
from collections.abc import Iterable, Mapping, Sequence
from datetime import timedelta
from typing import TYPE_CHECKING, Any, Literal, SupportsFloat, SupportsIndex, TypeAlias, TypedDict

from . import _native
from ._errors import InputError, require

if TYPE_CHECKING:
    from ._answer import Answer

PathLike: TypeAlias = str | os.PathLike[str]
Board: TypeAlias = SupportsIndex | tuple[SupportsIndex, ...]
Size: TypeAlias = Board | str | range | Sequence[SupportsIndex | str | range]
# NumPy, Sage and SymPy share no base class, and none of them is imported.
MatrixLike: TypeAlias = object

LEAST_MEMORY = 1 << 20


class Limits(TypedDict, total=False):
    timeout: SupportsFloat | str | timedelta | None
    memory: SupportsIndex | str | None
    threads: SupportsIndex | None


class SearchOptions(Limits, total=False):
    seed: SupportsIndex
    solver: Literal["cadical", "varisat"]
    encoding: Literal["auto", "direct", "circuit"]


class Options(SearchOptions, total=False):
    """The keywords that all questions take, named as on the command line.

    timeout: seconds, a `timedelta`, or text such as "10m". It is for the whole of a range.
    memory: bytes, or text such as "4G", beyond what the process holds when the search begins.
    threads: the cores to use; all by default.
    seed, solver, encoding: the search's random choices, its solver, and its kind of clauses.
    using: answers, or folders of certificates, to take as steps already done.
    cert: a folder for the certificate; for a range, with a subfolder for each board.
    figure: a .svg, .tex or .txt file in which to draw the answer's matrices.
    """

    using: Answer | PathLike | Iterable[Answer | PathLike] | None
    cert: PathLike | None
    figure: PathLike | None


class ShapeOptions(Options, total=False):
    cells: MatrixLike
    copies: Literal["anywhere", "inside"]


class FixedOptions(ShapeOptions, total=False):
    method: Literal["auto", "theorem", "law", "counter"]


class ExtremalOptions(ShapeOptions, total=False):
    method: Literal["auto", "solver", "growing", "strip", "law"]
    list: bool


class SpectrumOptions(ShapeOptions, total=False):
    method: Literal["auto", "solver", "law"]
    count: bool


class GameOptions(ShapeOptions, total=False):
    from_: MatrixLike
    players: SupportsIndex
    method: Literal["auto", "parity", "pairing", "graph", "table"]
    unroll: bool


def checked(name: str, options: Mapping[str, Any], kind: Any) -> dict[str, Any]:
    """The options that are set. Each must be a key of the TypedDict `kind`."""
    known = kind.__optional_keys__
    given = {("from_" if key == "from" else key): value for key, value in options.items()}
    for key in given.keys() - known:
        raise TypeError(f"{name}() has no option {key!r}; it takes {', '.join(sorted(known))}")
    return {key: value for key, value in given.items() if value is not None}


def whole(name: str, value: Any, least: int, most: int = 2**64 - 1) -> int:
    try:
        number = operator.index(value)
    except TypeError:
        raise InputError(f"{name} must be a whole number, not {value!r}") from None
    require(number >= least, f"{name} must be at least {least}, not {number}")
    require(number <= most, f"{name} must be at most {most}, not {number}")
    return number


def seconds(timeout: Any) -> float:
    if isinstance(timeout, timedelta):
        timeout = timeout.total_seconds()
    time = _native.seconds(timeout) if isinstance(timeout, str) else timeout
    if not isinstance(time, SupportsFloat) or not float(time) >= 0:
        raise InputError(f"timeout must be a time such as 30, 0.5 or '10m', not {timeout!r}")
    return float(time)


def byte_count(memory: Any) -> int:
    amount = _native.byte_count(memory) if isinstance(memory, str) else memory
    if not isinstance(amount, SupportsFloat) or not LEAST_MEMORY <= float(amount) < 2**64:
        raise InputError(f"memory must be at least 1M, in bytes or such as '4G', not {memory!r}")
    return int(float(amount))


def size_text(size: Any) -> str:
    """A size as `--size` takes it."""
    is_sides = isinstance(size, (list, tuple))
    return "x".join(map(_side_text, size if is_sides else [size]))


def _side_text(side: Any) -> str:
    if isinstance(side, range):
        require(side and side.step == 1, f"a range of sizes must rise in steps of 1, unlike {side}")
        return f"{side[0]}..{side[-1]}"
    return side if isinstance(side, str) else str(whole("a side", side, 1))
