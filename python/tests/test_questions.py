import itertools

import pytest

import avoidsat


def has_block(matrix):
    pairs = itertools.combinations(matrix, 2)
    return any(sum(x & y for x, y in zip(a, b, strict=True)) >= 2 for a, b in pairs)


@pytest.mark.parametrize(
    ("line", "options"),
    [
        ("fixed 10/01", {}),
        ("fixed 11/11 --size 3x4", {"size": (3, 4)}),
        ("fixed 10/01 --size 3 --method counter", {"size": 3, "method": "counter"}),
        ("ex 10/01", {}),
        ("ex 11/11 --size 3 --work 0.5", {"size": 3, "work": 0.5}),
        ("ex 11/11 --size 2..4", {"size": range(2, 5)}),
        ("ex 11/11 --size 2..3xn", {"size": (range(2, 4), "n")}),
        ("ex 11/11 --size 3 --list", {"size": 3, "list": True}),
        ("ex 11/11 --cells off-diagonal:4", {"cells": "off-diagonal:4"}),
        (
            "sat 10/01 --cells staircase:4 --copies inside",
            {"cells": "staircase:4", "copies": "inside"},
        ),
        ("sat 11/11 --size 3 --solver varisat", {"size": "3", "solver": "varisat"}),
        ("sat 11/11 --size nx2", {"size": "nx2"}),
        ("ssat 10/01", {}),
        ("ssat 10/01 --size 3", {"size": 3}),
        ("ssat 10/01 --size 2xn", {"size": "2xn"}),
        ("spectrum 11/11 --size 3 --count", {"size": 3, "count": True}),
        ("bounded 10/01", {}),
        ("game 10/01", {}),
        ("game 11/11 --method pairing", {"method": "pairing"}),
        ("game 11/11 --size 2..3", {"size": "2..3"}),
        ("game 11/11 --size 3 --players 3", {"size": 3, "players": 3}),
        ("game 11/11 --from 110/000/001", {"from_": [[1, 1, 0], [0, 0, 0], [0, 0, 1]]}),
        ("game 11/11 --cells off-diagonal:3", {"cells": "off-diagonal:3"}),
        ("inspect 10/01 --matrix 110/011", {"matrix": "110/011"}),
    ],
)
def test_an_answer_has_the_commands_json(line, options, command_json):
    def steady(keys):
        """Two searches may find different evidence for one claim."""
        loose = ("seconds", "matrices", "law", "move", "strategy", "strategies")
        return {key: value for key, value in keys.items() if key not in loose}

    question, pattern, *_ = line.split()
    found = getattr(avoidsat, question)(pattern, threads=1, timeout="5m", **options)
    answers = found if isinstance(found, avoidsat.Answers) else [found]
    expected = command_json(*line.split(), "--threads", "1", "--timeout", "5m")
    assert [steady(answer.to_dict()) for answer in answers] == list(map(steady, expected))
    for answer in answers:
        assert answer.verdict in repr(answer)
        assert "<svg" in answer._repr_html_()


def test_values_are_attributes_and_matrices_are_lists():
    most = avoidsat.ex("11/11", size=(4, 5))
    assert (most.verdict, most.lower, most.upper, most.size) == ("exact", 10, 10, "4x5")
    assert sum(map(sum, most.matrices[0])) == 10
    assert not has_block(most.matrices[0])
    assert most.patterns == [[[1, 1], [1, 1]]]
    assert most.winner is None
    assert "winner" not in most
    with pytest.raises(AttributeError, match="uper"):
        _ = most.uper


def test_no_answer_has_a_truth_value():
    census = avoidsat.census((1, 1), "out", only="fixed")
    unknown = avoidsat.ex("11/11", 40, timeout=0, cert="partial")
    answers = [avoidsat.fixed("11/11"), unknown, avoidsat.verify("partial"), census[0], census]
    for answer in [*answers, avoidsat.fixed("11/11", range(3, 5))]:
        with pytest.raises(TypeError, match="truth value"):
            bool(answer)


def test_only_an_exact_answer_has_a_value():
    questions = [avoidsat.ex, avoidsat.sat, avoidsat.ssat, avoidsat.fixed, avoidsat.game]
    assert [ask("11/11", 3).value for ask in questions] == [6, 5, 5, None, None]
    assert avoidsat.fixed("10/01", (3, 4)).value == 6
    assert avoidsat.ex("11/11", 40, timeout=0).value is None
    assert avoidsat.inspect("11/11", "10/01").value is None


def test_printing_shows_the_pattern_as_it_was_read():
    for found in (avoidsat.ex("perm:21", 3), avoidsat.ex("perm:21", range(2, 4))):
        assert str(found).startswith("Pattern: 01/10\n")
        assert "01/10" in repr(found)
        assert "01/10" in found._repr_html_()


def test_an_answer_explains_itself():
    theorem = avoidsat.fixed("10/01")
    assert len(theorem.explain()) > len("".join(theorem.account))


def test_a_strip_is_typeset():
    strip = avoidsat.ex("11/11", "3xn")
    assert (strip.slope, strip.intercept, strip.from_) == (1, 3, 3)
    assert r"$\operatorname{ex}(3 \times n, P) = n + 3$ for" in strip._repr_latex_()
    assert "<var>n</var>) = <var>n</var> + 3" in strip._repr_html_()


def test_a_range_makes_a_data_frame():
    frame = avoidsat.ex("11/11", range(2, 5)).to_frame()
    assert list(frame["size"]) == ["2x2", "3x3", "4x4"]
    assert list(frame["upper"]) == [3, 6, 9]


def test_an_earlier_answer_spares_the_search():
    theorem = avoidsat.fixed("10/01", cert="proof")
    for using in (theorem, "proof", [theorem]):
        assert avoidsat.fixed("10/01", (1000, 2000), using=using, timeout=0).weight == 2999


def test_a_census_takes_other_kinds_of_pattern():
    def patterns(*shape, **options):
        census = avoidsat.census(*shape, only="fixed", **options)
        return [str(entry.patterns[0]) for entry in census]

    assert patterns((2, 2), "a", unrefuted=True) == ["1", "11", "10/01", "11/10"]
    assert {check.verdict for check in avoidsat.verify_all("a")} == {"verified"}
    assert patterns((2, 2), "b", ones=2) == ["1", "11", "10/01"]
    assert patterns(out="c", permutations=2) == ["1", "10/01"]
    assert patterns(out="d", patterns=["01/10", "ones:2x2"]) == ["01/10", "11/11"]


def test_a_census_writes_its_atlas():
    census = avoidsat.census((2, 2), "out", only=["ex", "strips"], size=3, height=2)
    by_pattern = {str(entry.patterns[0]): entry for entry in census}
    assert by_pattern["11/11"].verdict == "not-fixed"
    assert by_pattern["11/11"].ex[0]["upper"] == 6
    assert by_pattern["11/11"].ex_strips[0]["size"] == "2xn"
    assert census.atlas.is_file()
    assert len(census.to_frame()) == len(census)
    assert {check.verdict for check in avoidsat.verify_all("out")} == {"verified"}


def test_fixed_count_by_structure_on_strips_and_on_every_shape():
    assert avoidsat.fixed("perm:1432", method="structure").verdict == "fixed"
    assert avoidsat.fixed("11/11", "2xn").slope == 1
    assert avoidsat.fixed("perm:321", cells="ferrers").cells == "ferrers"
    assert len(avoidsat.fixed("perm:321", cells="skew").matrices) == 2
