"""Answers and errors cross a process pool, and keep their evidence."""

import multiprocessing
import pickle
from concurrent.futures import ProcessPoolExecutor

import pytest

import avoidsat


def copied(value):
    return pickle.loads(pickle.dumps(value))


def test_answers_and_errors_come_back_from_a_pool():
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        theorem = pool.submit(avoidsat.fixed, "10/01", cert="proof").result()
        large = pool.submit(avoidsat.fixed, "10/01", 1000, using=theorem, timeout=0).result()
        pool.submit(avoidsat.ex, "11/11", 3, figure="best.svg").result()
        error = pool.submit(avoidsat.ex, "11/11", 40, figure="best.svg", timeout=0).exception()
    assert (theorem.verdict, theorem.certificate, large.value) == ("fixed", "proof", 1999)
    assert isinstance(error, avoidsat.InputError)
    assert (error.partial.size, error.partial.stopped) == ("40x40", "timeout")


def test_a_copy_does_all_that_the_answer_does():
    answer = avoidsat.ex("11/11", 4, method="solver", cert="first")
    for original in (answer, avoidsat.verify("first")):
        copy = copied(copied(original))
        assert (copy.to_dict(), str(copy)) == (original.to_dict(), str(original))
        assert (copy.value, copy.draw()) == (9, original.draw())
        assert avoidsat.verify(copy.save("second")).value == 9


def test_tables_and_matrices_are_copied():
    for table in (avoidsat.ex("11/11", range(2, 4)), avoidsat.census((1, 2), "out", only="fixed")):
        assert copied(table).to_dicts() == table.to_dicts()
    assert str(copied(avoidsat.Matrix("101/010"))) == "101/010"


@pytest.mark.parametrize(
    "name", [n for n in avoidsat.__all__ if n.endswith(("Error", "Interrupted"))]
)
def test_every_error_keeps_its_message_and_its_partial_answer(name):
    kind = getattr(avoidsat, name)
    error = kind("the cause")
    error.partial = avoidsat.ex("11/11", range(2, 4))
    copy = copied(error)
    assert (type(copy), str(copy), copy.partial[1].value) == (kind, "the cause", 6)


def test_a_copys_evidence_is_checked_again():
    forged = pickle.dumps(avoidsat.ex("11/11", 3)).replace(b'"upper": 6', b'"upper": 5')
    with pytest.raises(avoidsat.RejectedError):
        pickle.loads(forged).save("forged")
