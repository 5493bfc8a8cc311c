"""The keywords of each call, and their values in the forms that the native module takes."""

from __future__ import annotations

import operator
import os
from collections.abc import Iterable, Mapping
from datetime import timedelta
from typing import TYPE_CHECKING, Any, Literal, SupportsFloat, SupportsIndex, TypeAlias, TypedDict

from ._errors import InputError, require

if TYPE_CHECKING:
    from ._answer import Answer

PathLike: TypeAlias = str | os.PathLike[str]
Board: TypeAlias = SupportsIndex | tuple[SupportsIndex, ...]
Size: TypeAlias = Board | str | Iterable[SupportsIndex | str | Iterable[SupportsIndex | str]]
# NumPy, Sage and SymPy share no base class, and none of them is imported.
MatrixLike: TypeAlias = object

# Seconds or bytes that stand for an infinite limit.
ENDLESS = 1e18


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
    work: as `timeout`, but counted in steps on one core, so any machine gives the same answer.
    using: answers, or folders of certificates, to take as steps already done.
    cert: a folder for the certificate; for a range, with a subfolder for each board.
    figure: a .svg, .tex or .txt file in which to draw the answer's matrices.
    force: whether `figure` may replace a file that has been edited or shows a better answer.
    """

    work: SupportsFloat | str | timedelta | None
    using: Answer | PathLike | Iterable[Answer | PathLike] | None
    cert: PathLike | None
    figure: PathLike | None
    force: bool


class ShapeOptions(Options, total=False):
    cells: MatrixLike
    copies: Literal["anywhere", "inside"]


class FixedOptions(ShapeOptions, total=False):
    method: Literal["auto", "law", "structure", "theorem", "counter", "strip"]


class ExtremalOptions(ShapeOptions, total=False):
    method: Literal["auto", "solver", "growing", "strip", "law"]
    list: bool


class SpectrumOptions(ShapeOptions, total=False):
    method: Literal["auto", "solver", "law"]
    count: bool


class GameOptions(ShapeOptions, total=False):
    from_: MatrixLike
    players: SupportsIndex
    method: Literal["auto", "parity", "pairing", "strip", "graph", "table"]
    grundy: bool
    unroll: bool


def checked(name: str, options: Mapping[str, Any], kind: Any) -> dict[str, Any]:
    """The options that are set. Each must be a key of the TypedDict `kind`."""
    known = kind.__optional_keys__
    given = {("from_" if key == "from" else key): value for key, value in options.items()}
    for key in given.keys() - known:
        raise TypeError(f"{name}() has no option {key!r}; it takes {', '.join(sorted(known))}")
    return {key: value for key, value in given.items() if value is not None}


def whole(name: str, value: Any, least: int) -> int:
    try:
        number = operator.index(value)
    except TypeError:
        raise InputError(f"{name} must be a whole number, not {value!r}") from None
    require(number >= least, f"{name} must be at least {least}, not {number}")
    return number


def plain(name: str, value: Any) -> bool | int | str:
    """A keyword's value as JSON holds it. The native module says whether it is a good one."""
    if isinstance(value, (bool, str)):
        return value
    # NumPy has truth values of its own.
    return bool(value) if getattr(value, "dtype", None) == "bool" else whole(name, value, 0)


def amount(value: Any) -> str:
    """A time or a number of bytes as the command line takes it."""
    if isinstance(value, timedelta):
        value = value.total_seconds()
    is_number = isinstance(value, SupportsFloat) and not isinstance(value, str)
    return repr(min(float(value), ENDLESS)) if is_number else str(value)
