"""Random matrices as programs write them and people type them: the matrix, or a refusal."""

import csv
import io
import random
import re
from collections import Counter
from pathlib import Path

import numpy
import pandas
import sympy

import avoidsat

CASES = 3000
TABLES = ["github", "grid", "plain", "psql", "simple"]


def read(argument):
    """The matrix in the inline notation, or the refusal after a `!`."""
    try:
        return str(avoidsat.Matrix(argument))
    except avoidsat.InputError as error:
        return f"!{error}"


def random_rows(rng, full_lines):
    while True:
        height, width = (rng.choice([1, 1, 2, 2, 2, 3, 3, 4, 5, 11]) for _ in range(2))
        density = rng.choice([0.3, 0.5, 0.8])
        rows = [[int(rng.random() < density) for _ in range(width)] for _ in range(height)]
        lines = [*rows, *zip(*rows, strict=True)]
        if (all if full_lines else any)(map(any, lines)):
            return rows


def by_numpy(rng, rows):
    array = numpy.array(rows, dtype=rng.choice([int, int, float, bool, numpy.uint8]))
    saved, separator = io.StringIO(), rng.choice(" ,\t;")
    numbers = {"header": separator.join(map(str, range(len(rows[0])))), "comments": ""}
    numpy.savetxt(
        saved,
        array,
        fmt=rng.choice(["%d", "%d", "%.1f", "%.18e"]),
        delimiter=separator,
        **rng.choice([{}, {"header": "a pattern"}, numbers]),
    )
    listed = numpy.array2string(array, separator=", ")
    return rng.choice([repr(array), str(array), str(array.tolist()), listed, saved.getvalue()])


def styled(frame, index, header):
    style = frame.style if index else frame.style.hide(axis="index")
    return style if header else style.hide(axis="columns")


def by_pandas(rng, rows):
    frame = pandas.DataFrame(rows, dtype=rng.choice([int, int, int, float, bool]))
    height, width = frame.shape
    if rng.random() < 0.4:
        frame.columns = rng.choice([list("abcdefghijk"), [f"c{n}" for n in range(11)]])[:width]
    if rng.random() < 0.2:
        frame.index = [f"r{n + 1}" for n in range(height)]
    parts = {"index": rng.random() < 0.6, "header": rng.random() < 0.6}
    separator = rng.choice(" ,\t;|")
    quoting = rng.choice([csv.QUOTE_ALL, csv.QUOTE_NONNUMERIC])
    return rng.choice(
        [
            lambda: frame.to_csv(sep=separator, **parts),
            lambda: frame.to_csv(sep=" ", **parts),
            lambda: frame.to_csv(sep=separator, quoting=quoting, **parts),
            # So it comes out on Windows, in a file that was opened as text.
            lambda: frame.to_csv(lineterminator="\r\r\n", **parts),
            lambda: frame.to_string(**parts),
            lambda: frame.to_string(col_space=rng.randint(2, 6), **parts),
            lambda: frame.to_markdown(index=parts["index"], tablefmt=rng.choice(TABLES)),
            lambda: styled(frame, **parts).to_latex(),
            lambda: frame.to_string(line_width=40),
            lambda: frame.to_markdown(index=parts["index"]),
            lambda: frame.to_latex(**parts),
            lambda: frame.rename_axis("id").to_csv(),
            lambda: frame.rename_axis("id").to_string(),
            lambda: frame.reset_index().to_csv(index=parts["index"]),
            lambda: pandas.read_csv(io.StringIO(frame.to_csv())).to_csv(index=parts["index"]),
            lambda: str(frame.to_dict(rng.choice(["list", "dict", "index", "records"]))),
            lambda: frame.to_json(orient=rng.choice(["columns", "index", "records", "values"])),
        ]
    )()


def by_sympy(rng, rows):
    matrix = rng.choice([sympy.Matrix, sympy.ImmutableMatrix])(rows)
    return rng.choice(
        [
            lambda: str(matrix),
            lambda: repr(matrix),
            lambda: sympy.srepr(matrix),
            lambda: sympy.pretty(matrix, use_unicode=rng.random() < 0.5, num_columns=80),
            lambda: sympy.latex(matrix, mat_delim=rng.choice("[("), mat_str="matrix"),
            lambda: sympy.latex(matrix, mode=rng.choice(["inline", "equation*"])),
            lambda: sympy.mathematica_code(matrix),
            lambda: sympy.octave_code(matrix) if len(rows) * len(rows[0]) > 1 else str(matrix),
        ]
    )()


def typed_latex(rng, rows):
    one, zero = rng.choice(
        [("1", "0"), ("1", ""), (r"\bullet", ""), (r"\bullet", r"\ "), (r"\bullet", r"\cdot")]
    )
    lines = [" & ".join(one if entry else zero for entry in row) for row in rows]
    if not zero and rng.random() < 0.5:
        lines = [line.rstrip("& ") for line in lines]
    body = rng.choice([" \\\\ ", " \\\\\n", "\\\\[2pt]\n"]).join(lines) + rng.choice(
        [" ", " \\\\\n"]
    )
    name = rng.choice(["pmatrix", "bmatrix", "smallmatrix", "array"])
    columns = "{" + "c" * len(rows[0]) + "}" if name == "array" else ""
    around = rng.choice(["@", "$@$", "\\[\n@\n\\]", r"$P = \left(@\right)$", "Let $Q_1 = @$."])
    return around.replace("@", f"\\begin{{{name}}}{columns} {body}\\end{{{name}}}")


def typed_drawing(rng, rows):
    one, zero = rng.choice(["10", "10", "1.", "x.", "#.", "*.", "•·", "* ", "x ", "1 ", "• "])
    gap = rng.choice([" ", ""])
    lines = [gap.join(one if entry else zero for entry in row) for row in rows]
    frame = rng.choice(["@", "@", "@", "    @", "[@]"]) if one != "#" else "@"
    text = "\n".join(frame.replace("@", line).rstrip() for line in lines)
    around = ["@", "@\n", "A forbidden pattern\n@", "P:\n@", "-----\n@\n-----"]
    return rng.choice(around + ["***\n@\n***"] * (one == "1")).replace("@", text)


def test_the_result_is_the_matrix_or_a_refusal_that_offers_it():
    rng, outcomes, failures = random.Random(20), Counter(), []
    for _ in range(CASES):
        write = rng.choice([by_numpy, by_pandas, by_pandas, by_sympy, typed_latex, typed_drawing])
        # Blanks can leave no trace of an empty line, and people type none.
        rows = random_rows(rng, full_lines=write in (typed_latex, typed_drawing))
        meant = "/".join("".join(map(str, row)) for row in rows)
        text = write(rng, rows)
        Path("matrix.txt").write_bytes(text.encode())
        found = read("matrix.txt")
        outcomes[found == meant] += 1
        prefixes = re.findall(r"`([a-z+]+:)` gives", found)
        offered = len(prefixes) > 1 and meant in [read(f"{way}matrix.txt") for way in prefixes]
        if found != meant and not offered:
            failures.append(f"{text}\nis {meant}, and gave {found}\n")
    assert not failures, "\n".join(sorted(failures, key=len)[:20])
    assert outcomes[True] >= 0.8 * CASES, outcomes


def test_an_operation_that_sympy_prints_is_refused():
    rng = random.Random(21)
    for _ in range(100):
        matrix = sympy.ImmutableMatrix(random_rows(rng, full_lines=True))
        operation = rng.choice(
            [
                sympy.Transpose(matrix),
                sympy.MatMul(2, matrix),
                sympy.MatAdd(matrix, matrix),
                sympy.MatMul(matrix, matrix.T),
            ]
        )
        text = rng.choice([str, sympy.latex, sympy.pretty])(operation)
        Path("matrix.txt").write_text(text, encoding="utf-8")
        assert read("matrix.txt").startswith("!"), text
