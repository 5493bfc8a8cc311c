from pathlib import Path

import pytest

import avoidsat


def test_a_saved_theorem_verifies_and_is_written_out(command):
    theorem = avoidsat.fixed("10/01")
    assert theorem.save("proof") == Path("proof")
    checked = avoidsat.verify("proof", report="proof.tex", lean="lean")
    assert (checked.verdict, checked.claim.verdict) == ("verified", "fixed")
    assert checked.count == theorem.count
    assert r"\begin{document}" in Path("proof.tex").read_text()
    assert "theorem main" in next(Path("lean/Certified").glob("Fixed_*.lean")).read_text()
    assert "Theorem" in theorem.report()
    assert checked.emit("formulas") == len(list(Path("formulas").glob("*.cnf"))) > 0
    assert command("verify", "proof").returncode == 0


def test_a_forged_certificate_is_rejected(command):
    avoidsat.inspect("10/01", "110/100/000", cert="seen")
    file = Path("seen/certificate.json")
    file.write_text(file.read_text().replace('"weight": 3', '"weight": 4'))
    with pytest.raises(avoidsat.RejectedError, match="weight"):
        avoidsat.verify("seen")
    with pytest.raises(avoidsat.RejectedError, match="weight"):
        avoidsat.ex("10/01", 3, using="seen")
    assert command("verify", "seen").returncode == 1


def test_a_range_has_a_folder_for_each_board():
    avoidsat.ex("11/11", range(2, 4), cert="range", figure="best.svg")
    assert [check.upper for check in avoidsat.verify_all("range")] == [3, 6]
    assert "<svg" in Path("best.svg").read_text()
    with pytest.raises(avoidsat.InputError, match="verify_all"):
        avoidsat.verify("range")


def test_a_folder_of_another_question_is_refused_before_the_search():
    avoidsat.ex("11/11", 2, cert="taken")
    with pytest.raises(avoidsat.InputError, match="taken") as caught:
        avoidsat.ex("11/11", 3, cert="taken")
    assert caught.value.partial is None
    assert avoidsat.verify("taken").upper == 3


def test_a_range_can_carry_on_in_its_own_folder():
    avoidsat.ex("11/11", range(3, 6), cert="range", timeout=0)
    avoidsat.ex("11/11", range(3, 6), cert="range", using="range")
    assert [check.value for check in avoidsat.verify_all("range")] == [6, 9, 12]


def test_no_file_replaces_an_input_or_an_edit():
    paper = Path("paper.tex")
    paper.write_text(text := r"\begin{pmatrix} 1 & 1 \\ 1 & 1 \end{pmatrix}")
    for arguments in ({"patterns": paper}, {"patterns": "11", "cells": "paper.tex"}):
        with pytest.raises(avoidsat.InputError, match="is an input"):
            avoidsat.ex(**arguments, size=2, figure=paper, force=True)
    with pytest.raises(avoidsat.InputError, match="edited"):
        avoidsat.ex("11/11", 2, figure=paper)
    answer = avoidsat.ex("11/11", 2)
    with pytest.raises(avoidsat.InputError, match="edited"):
        answer.report(paper)
    assert paper.read_text() == text
    answer.report(paper, force=True)
    answer.report(paper)
    assert r"\begin{document}" in paper.read_text()


def test_a_missing_folder_is_named():
    with pytest.raises(avoidsat.Error, match="nowhere"):
        avoidsat.verify("nowhere")
