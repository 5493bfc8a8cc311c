"""The questions.

In each, `patterns` is a string as on the command line, nested lists, a NumPy array, a Sage or SymPy
matrix, a permutation, a path, or a list of those. `size` is 6, (4, 7), range(3, 9, 2),
(4, range(3, 10)), or text as for `--size`. A range gives `Answers`, and one size an `Answer`.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, overload

from ._answer import Answer, Answers
from ._asking import ask
from ._errors import require
from ._options import (
    Board,
    ExtremalOptions,
    FixedOptions,
    GameOptions,
    MatrixLike,
    Options,
    ShapeOptions,
    Size,
    SpectrumOptions,
)

if TYPE_CHECKING:
    from typing_extensions import Unpack


@overload
def fixed(patterns: MatrixLike, size: range, **options: Unpack[FixedOptions]) -> Answers: ...
@overload
def fixed(
    patterns: MatrixLike, size: Board | None = None, **options: Unpack[FixedOptions]
) -> Answer: ...
@overload
def fixed(patterns: MatrixLike, size: Size, **options: Unpack[FixedOptions]) -> Any: ...
def fixed(patterns: MatrixLike, size: Size | None = None, **options: Unpack[FixedOptions]) -> Any:
    """Do all maximal matrices have the same number of ones? Without a size, on every board.

    The verdict is "fixed", "not-fixed" with two `matrices` of different weight, or "unknown".

    size: 6, (4, 7), a strip such as "4xn", or a range such as range(3, 9), which gives `Answers`.
    cells, copies: a shaped board such as "staircase:6", and "anywhere" or "inside".
        The cells "ferrers" and "skew" ask about every such shape.
    method: "auto", "law", "structure", "theorem", "counter" or "strip".
    `Options` has the other keywords.
    """
    return ask("fixed", patterns, size, options, FixedOptions)


@overload
def ex(patterns: MatrixLike, size: range, **options: Unpack[ExtremalOptions]) -> Answers: ...
@overload
def ex(
    patterns: MatrixLike, size: Board | None = None, **options: Unpack[ExtremalOptions]
) -> Answer: ...
@overload
def ex(patterns: MatrixLike, size: Size, **options: Unpack[ExtremalOptions]) -> Any: ...
def ex(patterns: MatrixLike, size: Size | None = None, **options: Unpack[ExtremalOptions]) -> Any:
    """The most ones in a matrix that avoids the patterns. Without a size, formulas for every board.

    The verdict is "exact" if `lower` and `upper` agree, and otherwise "unknown".

    size: 6, (4, 7), or a range such as range(3, 9) or "4x3..9", which gives `Answers`.
        "5xn" or (5, "n") asks about every length of a strip.
    cells, copies: a shaped board such as "staircase:6", and "anywhere" or "inside".
    list: whether to give all the optimal matrices, one for each class up to symmetry.
    method: "auto", "solver", "growing", "strip" or "law".
    `Options` has the other keywords.
    """
    return ask("ex", patterns, size, options, ExtremalOptions)


@overload
def sat(patterns: MatrixLike, size: range, **options: Unpack[ExtremalOptions]) -> Answers: ...
@overload
def sat(
    patterns: MatrixLike, size: Board | None = None, **options: Unpack[ExtremalOptions]
) -> Answer: ...
@overload
def sat(patterns: MatrixLike, size: Size, **options: Unpack[ExtremalOptions]) -> Any: ...
def sat(patterns: MatrixLike, size: Size | None = None, **options: Unpack[ExtremalOptions]) -> Any:
    """The fewest ones in a maximal matrix. The arguments and the answer are those of `ex`."""
    return ask("sat", patterns, size, options, ExtremalOptions)


@overload
def ssat(patterns: MatrixLike, size: range, **options: Unpack[ExtremalOptions]) -> Answers: ...
@overload
def ssat(
    patterns: MatrixLike, size: Board | None = None, **options: Unpack[ExtremalOptions]
) -> Answer: ...
@overload
def ssat(patterns: MatrixLike, size: Size, **options: Unpack[ExtremalOptions]) -> Any: ...
def ssat(patterns: MatrixLike, size: Size | None = None, **options: Unpack[ExtremalOptions]) -> Any:
    """The fewest ones in a matrix in which every further 1 makes a new copy.

    The arguments are those of `ex`. Without a size, it asks whether the value is bounded.
    """
    return ask("ssat", patterns, size, options, ExtremalOptions)


@overload
def spectrum(patterns: MatrixLike, size: range, **options: Unpack[SpectrumOptions]) -> Answers: ...
@overload
def spectrum(
    patterns: MatrixLike, size: Board | None = None, **options: Unpack[SpectrumOptions]
) -> Answer: ...
@overload
def spectrum(patterns: MatrixLike, size: Size, **options: Unpack[SpectrumOptions]) -> Any: ...
def spectrum(
    patterns: MatrixLike, size: Size | None = None, **options: Unpack[SpectrumOptions]
) -> Any:
    """The `weights` that maximal matrices have, with a matrix for each. It needs a size or cells.

    size: 6, (4, 7), or a range such as range(3, 9) or "4x3..9", which gives `Answers`.
    cells, copies: a shaped board such as "staircase:6", and "anywhere" or "inside".
    method: "auto", "solver" or "law".
    count: whether to count the maximal matrices of each weight. The `counts` are not certified.
    `Options` has the other keywords.
    """
    return ask("spectrum", patterns, size, options, SpectrumOptions)


@overload
def game(patterns: MatrixLike, size: range, **options: Unpack[GameOptions]) -> Answers: ...
@overload
def game(
    patterns: MatrixLike, size: Board | None = None, **options: Unpack[GameOptions]
) -> Answer: ...
@overload
def game(patterns: MatrixLike, size: Size, **options: Unpack[GameOptions]) -> Any: ...
def game(patterns: MatrixLike, size: Size | None = None, **options: Unpack[GameOptions]) -> Any:
    """Who wins the game of adding ones, which is lost by making a copy? Without a size, `rules`.

    size: 6, (4, 7), or a range such as range(3, 9) or "4x3..9", which gives `Answers`;
        or a strip such as "3xn", which gives `winners`, `from_` and `cycle`.
    cells, copies: a shaped board such as "staircase:6", and "anywhere" or "inside".
    from_: the first position, which sets the size. Player 1 is whoever moves next.
    players: how many take turns; 2 by default.
    grundy: whether to give the Grundy value, and all `winning_moves`.
    method: "auto", "parity", "pairing", "strip", "graph" or "table".
    unroll: whether to certify by one formula and its proof, for outside checkers.
    `Options` has the other keywords.
    """
    return ask("game", patterns, size, options, GameOptions)


def growth(patterns: MatrixLike, **options: Unpack[Options]) -> Answer:
    """Is ex linear on square boards? In two dimensions.

    The verdict is "linear", "superlinear" or "unknown", with `lower_order` and `upper_order`.
    """
    answer: Answer = ask("growth", patterns, None, options, Options)
    return answer


def bounded(patterns: MatrixLike, **options: Unpack[Options]) -> Answer:
    """Does sat stay below a constant as the board grows? In two dimensions.

    The verdict is "bounded" with a witness of weight `upper`, "linear", or "unknown".
    """
    answer: Answer = ask("bounded", patterns, None, options, Options)
    return answer


def inspect(patterns: MatrixLike, matrix: MatrixLike, **options: Unpack[ShapeOptions]) -> Answer:
    """What a matrix is: it "contains" a `copy`, "avoids" and has `open` cells, or is "maximal"."""
    require(matrix is not None, "inspect needs a matrix")
    answer: Answer = ask("inspect", patterns, None, options, ShapeOptions, matrix)
    return answer
