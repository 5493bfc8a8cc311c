from pathlib import Path

import numpy
import pandas
import pytest
import sympy
from permuta import Av, Basis, MeshPatt, Perm
from sympy.combinatorics import Permutation

import avoidsat

ROWS = [[1, 0, 1], [0, 1, 0]]
OTHER = [[1, 1, 0], [0, 0, 1]]


class SageLike:
    """Sage's matrices have `rows`, and no `tolist`."""

    def rows(self):
        return [tuple(map(sympy.Integer, row)) for row in ROWS]


def sage_class(name, **methods):
    return type(name, (), {"__module__": "sage.combinat.permutation", **methods})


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
    assert read([ROWS, OTHER], "2x2x2") == [[ROWS, OTHER]]
    assert read(avoidsat.Matrix([ROWS, OTHER])) == [[ROWS, OTHER]]
    assert read(numpy.array([ROWS, OTHER])) == [[ROWS, OTHER]]
    assert read(avoidsat.ex(ROWS, 2).patterns) == [ROWS]


@pytest.mark.parametrize(
    ("pattern", "size", "meanings"),
    [
        (["110", "011"], 5, ["'110/011'", "avoidsat.Matrix(row)"]),
        (("1 1 0", "0 1 1"), None, ["'110/011'", "avoidsat.Matrix(row)"]),
        (["110", "000", "011"], (4, 4), ["'110/000/011'", "avoidsat.Matrix(row)"]),
        ([ROWS, OTHER], 2, ["avoidsat.Matrix(layers)", "for a family"]),
        ([ROWS], None, ["avoidsat.Matrix(layers)", "for a family"]),
        ([1, 0], 2, ["[[1, 0]]", "perm:2,1"]),
        ([sympy.Integer(0), sympy.Integer(1)], 2, ["[[0, 1]]", "perm:1,2"]),
        ("11/11", [5, 6], ["size=(5, 6)", "size=[(5, 5), (6, 6)]"]),
        ("11/11", numpy.arange(5, 7), ["size=(5, 6)", "size=[(5, 5), (6, 6)]"]),
        ("11/11", iter(map(sympy.Integer, [5, 6])), ["size=(5, 6)", "size=[(5, 5), (6, 6)]"]),
        ("1//1", [2, 3, 4], ["size=(2, 3, 4)", "(4, 4, 4)"]),
    ],
)
def test_two_meanings_are_both_named(pattern, size, meanings):
    with pytest.raises(avoidsat.InputError, match="two meanings") as caught:
        avoidsat.ex(pattern, size)
    assert all(meaning in str(caught.value) for meaning in meanings), caught.value


def test_texts_with_one_meaning_are_read():
    assert read([avoidsat.Matrix(row) for row in ["110", "011"]]) == [[[0, 1, 1]], [[1, 1, 0]]]
    assert read(["11", "101"]) == [[[1, 0, 1]], [[1, 1]]]
    assert avoidsat.Matrix(["101", "010"]) == avoidsat.Matrix(["1 0 1", "0 1 0"]) == ROWS
    assert avoidsat.Matrix(["0 1", "1 0"]) == avoidsat.Matrix(["0,1", "1,0"]) == [[0, 1], [1, 0]]


@pytest.mark.parametrize(
    "permutation",
    [
        Perm((1, 2, 0)),
        Permutation([1, 2, 0]),
        sage_class("Permutation", __iter__=lambda _: iter([2, 3, 1]))(),
        sage_class("PermutationGroupElement", tuple=lambda _: (2, 3, 1))(),
    ],
)
def test_a_permutation_is_read_by_its_one_line_notation(permutation):
    # It differs from its transpose.
    rows = [[0, 1, 0], [0, 0, 1], [1, 0, 0]]
    assert avoidsat.Matrix(permutation) == avoidsat.Matrix("perm:231") == rows
    assert read(permutation) == read([permutation]) == [rows]
    assert read([permutation, "11"]) == [rows, [[1, 1]]]


@pytest.mark.parametrize("kind", [list, tuple, set, lambda p: Basis(*p), lambda p: Av(Basis(*p))])
def test_several_permutations_are_a_family(kind):
    most = avoidsat.ex(kind([Perm((0, 1)), Perm((1, 0))]), size=5)
    assert (sorted(map(str, most.patterns)), most.value) == (["01/10", "10/01"], 5)


@pytest.mark.parametrize(
    ("size", "boards"),
    [
        (range(3, 8, 2), ["3x3", "5x5", "7x7"]),
        (range(3, 4, 2), ["3x3"]),
        (range(3, 1, -1), ["3x3", "2x2"]),
        ((2, range(3, 8, 4)), ["2x3", "2x7"]),
        ((range(2, 4), range(3, 6, 2)), ["2x3", "2x5", "3x3", "3x5"]),
        ((2, [5, 6]), ["2x5", "2x6"]),
        ([2, range(3, 5)], ["2x3", "2x4"]),
        ([2, 3, 4], ["2x2", "3x3", "4x4"]),
        ([4], ["4x4"]),
        ([(5, 5), (6, 6)], ["5x5", "6x6"]),
        (["2x3", "3x4"], ["2x3", "3x4"]),
        ((range(1, 4, 2), "n"), ["1xn", "3xn"]),
    ],
)
def test_a_series_of_sizes_has_an_answer_for_each(size, boards):
    assert [answer.size for answer in avoidsat.ex("10/01", size)] == boards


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
        ("11", {"size": range(2, 2)}, "no size"),
        ([2, 4, 1, 3], {}, "perm:2,4,1,3"),
        (MeshPatt(Perm((0, 1)), [(0, 0)]), {}, "not a matrix"),
        ("11", {"size": 2, "list": "no"}, "list"),
        ("11", {"timeout": -1}, "timeout"),
        ("11", {"timeout": "soon"}, "timeout"),
        ("11", {"memory": 4}, "memory.*at least 1M"),
        ("11", {"threads": 0}, "threads"),
        ("11", {"solver": "minisat"}, "cadical, varisat"),
        ("11", {"size": 2, "method": "luck"}, "growing"),
        ("11", {"size": "2xn", "method": "solver"}, "strip"),
        ("11", {"list": True}, "needs a board"),
        ("11", {"copies": "inside"}, "needs --cells"),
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
