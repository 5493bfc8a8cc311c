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
    assert "theorem main" in Path("lean/Theorem.lean").read_text()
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


def test_an_answer_that_cannot_be_saved_is_not_lost():
    avoidsat.ex("11/11", 2, cert="taken")
    with pytest.raises(avoidsat.Error) as caught:
        avoidsat.ex("11/11", 3, cert="taken")
    assert caught.value.partial.upper == 6
    assert avoidsat.verify("taken").upper == 3


def test_a_missing_folder_is_named():
    with pytest.raises(avoidsat.Error, match="nowhere"):
        avoidsat.verify("nowhere")
