from pathlib import Path

import numpy
import pandas
import pytest
import sympy

import avoidsat

ROWS = [[1, 0, 1], [0, 1, 0]]
OTHER = [[1, 1, 0], [0, 0, 1]]


class SageLike:
    """Sage's matrices have `rows`, and no `tolist`."""

    def rows(self):
        return [tuple(map(sympy.Integer, row)) for row in ROWS]


def read(patterns, size=2):
    return sorted(avoidsat.ex(patterns, size).patterns)


@pytest.mark.parametrize(
    "pattern",
    [
        "101/010",
        "[[1,0,1],[0,1,0]]",
        ROWS,
        ((True, False, True), (False, True, False)),
        numpy.array(ROWS),
        numpy.array(ROWS, dtype=float),
        list(numpy.array(ROWS)),
        pandas.DataFrame(ROWS),
        sympy.Matrix(ROWS),
        SageLike(),
        [SageLike()],
    ],
)
def test_each_kind_of_matrix_is_read(pattern):
    assert read(pattern) == [ROWS]


def test_a_path_is_a_file_whatever_its_name():
    Path("11").write_text("1 0 1\n0 1 0\n")
    assert read(Path("11")) == [ROWS]


def test_families_are_told_from_layers():
    assert read(["101/010", OTHER]) == [ROWS, OTHER]
    assert read([numpy.array(ROWS), sympy.Matrix(OTHER)]) == [ROWS, OTHER]
    assert read([avoidsat.Matrix(ROWS), OTHER]) == [ROWS, OTHER]
    assert read([ROWS, [[1], [1], [1]]]) == [[[1], [1], [1]], ROWS]
    assert read([ROWS, OTHER], (2, 2)) == [ROWS, OTHER]
    assert read([ROWS, OTHER]) == [[ROWS, OTHER]]
    assert read(avoidsat.ex(ROWS, 2).patterns) == [ROWS]


@pytest.mark.parametrize("shape", [(1, 1), (3, 1), (1, 2, 2), (2, 1, 2), (1, 1, 2), (1, 2, 1, 2)])
def test_axes_of_length_one_are_kept(shape):
    assert avoidsat.Matrix(numpy.ones(shape)) == numpy.ones(shape).tolist()


@pytest.mark.parametrize(
    ("pattern", "options", "cause"),
    [
        ([[1, 2]], {}, r"\[0\]\[1\] is 2"),
        ([[1, 0], [1]], {}, "ragged"),
        ([], {}, "empty"),
        (None, {}, "not a matrix"),
        ("2413", {}, "perm:2413"),
        ("11", {"size": 0}, "at least 1"),
        ("11", {"size": 2.5}, "whole number"),
        ("11", {"size": (2, 2, 2)}, "dimension"),
        ("11", {"size": range(2, 9, 2)}, "steps of 1"),
        ("11", {"timeout": -1}, "timeout"),
        ("11", {"timeout": "soon"}, "timeout"),
        ("11", {"memory": 4}, "at least 1M"),
        ("11", {"threads": 0}, "threads"),
        ("11", {"solver": "minisat"}, "cadical, varisat"),
        ("11", {"size": 2, "method": "luck"}, "growing"),
        ("11", {"size": "2xn", "method": "solver"}, "strip"),
        ("11", {"list": True}, "needs a board"),
        ("11", {"copies": "inside"}, "needs cells"),
        ("11", {"size": 4, "cells": "staircase:3"}, "contradicts"),
        ("11", {"figure": "a.png"}, "must end in"),
        ("11", {"using": 3}, "answers and folders"),
    ],
)
def test_bad_input_names_its_cause(pattern, options, cause):
    with pytest.raises(avoidsat.InputError, match=cause):
        avoidsat.ex(pattern, **options)


def test_an_unknown_keyword_is_refused():
    with pytest.raises(TypeError, match="timeot"):
        avoidsat.ex("11", timeot=3)


def test_a_list_that_holds_itself_is_refused():
    endless = []
    endless.append(endless)
    with pytest.raises(avoidsat.LimitError, match="dimensions"):
        avoidsat.fixed(endless)
