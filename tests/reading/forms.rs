//! The same matrix in many forms, slips that must not be misread, and our own output.

use std::fs;

use avoidsat::{Board, Checker, Drawing, Matrix};
use itertools::Itertools;

use crate::common::Scratch;
use crate::{agrees, outcome};

fn read(text: impl AsRef<[u8]>) -> String {
    let scratch = Scratch::new();
    fs::write(scratch.path("matrix"), text).unwrap();
    outcome(scratch.path("matrix").to_str().unwrap())
}

fn check<const N: usize>(cases: [(&str, &str); N]) {
    let outcomes = cases.iter().map(|(text, expected)| (text, expected, read(text)));
    let failures = outcomes.filter(|(_, expected, found)| !agrees(found, expected)).collect_vec();
    assert!(failures.is_empty(), "{failures:#?}");
}

#[test]
fn one_matrix_in_many_hands() {
    check([
        "101\r011\r",
        "\n\n1\t0\t1\n\n0\t1\t1\n\n",
        "# a pattern\n1 0 1  # top\n% note\n// remark\n0 1 1",
        "#####\n101\n011\n#",
        "#.#\n.##",
        "# a picture\n# . #\n. # #",
        "1.0 0.0 1.0\n0. 1. 1.000e+00",
        "True,False,True\nFALSE,true,TRUE",
        "1,0;0,0;1,0\n0,0;1,0;1,0",
        "1,0\t0,0\t1,0\n0,0\t1,0\t1,0",
        "\"1\",\"0\",\"1\",\n\"0\",\"1\",\"1\",\n,,,",
        "a,b,c\n1,0,1\n0,1,1\nSource: my notes",
        "sep=;\n;;;\n;1;0;1\n;0;1;1",
        "x,,x\n,x,x",
        "101,,\n011,,",
        "| a | b | c |\n|---|---|---|\n| 1 | 0 | 1 |\n| 0 | 1 | 1 |",
        "1 0 1 / 0 1 1",
        "1 0 1; 0 1 1",
        "1,0,1;\n0,1,1;",
        "Table [1] of the paper\n101\n011",
        "Pattern (1)\n101\n011",
        "A (0,1)-matrix\n101\n011",
        "Index of patterns\n1 0 1\n0 1 1",
        "([[1, 0, 1], [0, 1, 1]])",
        "np.array([[1, 0, 1], [0, 1, 1]], dtype='int')",
        "|0|1|2\n0|1|0|1\n1|0|1|1\n",
        " 0 1 2\n0 1 0 1\n1 0 1 1\n",
        "\"1\" 1 0 1\n\"2\" 0 1 1\n",
        ",a,b,c\r\r\n0,1,0,1\r\r\n1,0,1,1\r\r\n",
        "  0    1    2\n---  ---  ---\n  1    0    1\n  0    1    1",
        "P =\n\n     1     0     1\n     0     1     1\n",
        "P = [1 0 1\n     0 1 1];",
        "2×3 Matrix{Int64}:\n 1  0  1\n 0  1  1",
        "     [,1] [,2] [,3]\n[1,]    1    0    1\n[2,]    0    1    1",
        "⎡1  0  1⎤\n⎢       ⎥\n⎣0  1  1⎦",
        "[[1. 0. 1.]\n [0. 1. 1.]]",
        "Out[1]: array([[ True, False,\n  True], [False,  True,  True]], dtype=bool)",
        "matrix(ZZ, 2, 3, [[1, 0, 1], [0, 1, 1],])",
        "((1, 0, 1), (0, 1, 1))",
        "[(1, 0, 1), (0, 1, 1)]",
        "[\"101\", \"011\"]",
        "[\n  \"101\",\n  \"011\"\n]",
        "[\"101/011\"]",
        "１０１\n０１１",
        "\x1b[1m1\x1b[0m . 1\n. 1 1",
        r"\[ \left[\begin{array}{c|cc} \mathbf{1} & \cdot & 1 \\[2pt] \hline 0 & 1 & 1 \end{array}\right] \]",
        r#"{"claim": {"patterns": ["11"], "matrices": ["101/011"]}}"#,
    ].map(|text| (text, "101/011")));
}

#[test]
fn encodings() {
    let text = "\u{feff}• · •\r\n· • •\r\n";
    assert_eq!(read(text.encode_utf16().flat_map(u16::to_le_bytes).collect_vec()), "101/011");
    assert_eq!(read(text.encode_utf16().flat_map(u16::to_be_bytes).collect_vec()), "101/011");
    assert_eq!(read(b"Gr\xf6\xdfe;;\r\n1;0;1\r\n0;1;1"), "101/011");
    let unmarked = "101\n011".encode_utf16().flat_map(u16::to_le_bytes).collect_vec();
    let wide = text.chars().flat_map(|c| u32::from(c).to_le_bytes()).collect_vec();
    for bytes in [&unmarked[..], &wide, b"\x95 \xb7 \x95\n\xb7 \x95 \x95", b"\x95\x95\n11"] {
        assert!(read(bytes).contains("UTF-8"), "{}", read(bytes));
    }
}

#[test]
fn other_shapes_and_several_matrices() {
    check([
        ("[[[1, 0], [0, 0]], [[0, 0], [0, 1]]]", "10/00//00/01"),
        ("array([[[1, 0],\n [0, 0]],\n\n [[0, 0],\n [0, 1]]])", "10/00//00/01"),
        ("10\n00\n\n//\n\n00\n01", "10/00//00/01"),
        ("{{{1, 0}, {0, 1}}}", "10/01//"),
        ("[[[1]], [[0]]]", "1//0"),
        ("[1, 0, 1]", "101"),
        ("[1; 0; 1]", "1/0/1"),
        ("1;0;1", "101"),
        ("1.\n.1", "10/01"),
        ("1.0\n0.0", "1/0"),
        ("##\n##", "11/11"),
        ("10/01\n111\nperm:21", "10/01 111 01/10"),
        ("10/01 11", "10/01 11"),
        ("10\n01\n\n1/1", "10 01 1/1"),
        ("P = [[1, 0], [0, 1]]\nQ = [[1, 1]]", "10/01 11"),
        ("P:\n10\n01\nQ:\n11", "10/01 11"),
        ("Patterns:\n  1 .     1\n  . 1     1\n\nex(2x2) = 2\n", "10/01 1/1"),
        ("Pattern:\n  1 1\n  1 0\nweight 3\n", "11/10"),
        (",0,1\n5,0,1\n", "01"),
        ("     0     1\n     1     0\n", "01/10"),
        ("# name: A\n# type: matrix\n 0 1\n 1 0\n", "01/10"),
    ]);
}

#[test]
fn what_could_be_misread_is_refused() {
    check([
        ("1O1\n011", "!line 1: row 1, column 2 holds `O`"),
        ("101\n01l", "!line 2: row 2, column 3 holds `l`"),
        ("1 0 1\nsome words\n1 1 0", "!`stacked:` gives 101/110"),
        ("Ture,False\nTrue,True", "!row 1, column 1 holds `Ture`"),
        ("nan nan\n1 0", "!holds `nan`"),
        ("#DIV/0!,0,1\n0,1,1", "!row 1, column 1 holds `#DIV/0!`"),
        ("1,n/a\n0,1", "!row 1, column 2 holds `n/a`"),
        ("1 0.5\n0 1", "!holds `0.5`"),
        ("1 -1\n0 1", "!holds `-1`"),
        ("00 01\n01 00", "!holds `00`"),
        (",0,1\n1,1,0\n1,0,1", "!row 1, column 1 is blank"),
        ("x,x,\nx,x,", "!`blanks:` gives 110/110"),
        ("10\n00\n\n00\n01", "!`layers:` gives 10/00//00/01"),
        ("0 1\n1 1\n1 1\n", "!`header:` gives 11/11"),
        ("\"1\" 1 0 1\n", "!`labels:` gives 101"),
        ("name,a,b\n1,1,0\n", "!`header+labels:` gives 10"),
        ("0,1\n0,1,0\n1,0,1\n", "!ragged"),
        ("0  1  2\n0  1  0  1\n1  0  1  1\n", "!holds `2`"),
        ("0,1,1\n,1,1\n", "!is blank"),
        ("\t0\n1\t1\n", "!is blank"),
        (",a,b\nr,1,0\ns\"0,1\n", "!unlike lengths"),
        ("Pattern:\n  1 1   1\n  1   1 1\n", "!`blanks:` gives 1101/1011"),
        ("{'P': {'a': [1, 0], 'b': [1, 1]}, 'Q': {'a': [1], 'b': [1]}}", "!rows or columns"),
        ("P = [[1, 0], [0, 1]]\nQ = np.eye(2)", "!could change the matrix"),
        ("2413", "!perm:2413"),
        ("[[1, 0], [0, 1]", "!never closed"),
        ("[[2, 0], [0, 1]]", "!row 1, column 1 holds `2`"),
        ("[2 0]\n[0 1]", "!row 1, column 1 holds `2`"),
        ("[1 0]\n0 1", "!not written like the rows above"),
        ("[[1, 0], [1]]", "!row 2 has 1 entries, row 1 has 2"),
        ("[[1, 0], [[1, 0]]]", "!same depth"),
        ("[[1,, 0], [1, 0]]", "!is blank"),
        ("[[1], []]", "!a list is empty"),
        ("matrix(2, 2, [1, 0, 0, 1])", "!a list for each row"),
        ("matrix(c(1, 0, 0, 1), nrow = 2)", "!`nrow` follows the matrix"),
        ("np.array([[1, 1], [0, 1]]).T", "!`T` follows the matrix"),
        ("[1 1; 0 1]'", "!follows the matrix"),
        ("[[[[[[[[[1]]]]]]]]]", "!dimension 9 is beyond the limit of 8"),
        (r"\begin{pmatrix} 1 & a \end{pmatrix}", "!row 1, column 2 holds `a`"),
        (r"\begin{pmatrix} 1 & 0", "!never ends"),
        ("<svg></svg>", "!only SVG that avoidsat drew"),
        ("just words", "!no matrix"),
        ("PK\x03\x04", "!save the matrix as CSV"),
    ]);
}

#[test]
fn whatever_is_drawn_reads_back() {
    let rng = &mut fastrand::Rng::with_seed(7);
    for _ in 0..300 {
        let matrices = (0..rng.usize(1..6)).map(|_| random(rng)).collect_vec();
        for drawing in [Drawing::Text, Drawing::Latex, Drawing::Svg] {
            let text = drawn(&matrices, drawing);
            assert_eq!(read(&text), matrices.iter().join(" "), "\n{text}");
        }
        let (text, first) = (drawn(&matrices[..1], Drawing::Text), matrices[0].to_string());
        assert_eq!(read(text.split_once('\n').unwrap().1), first, "\n{text}");
        assert_eq!(read(&first), first);
    }
}

fn drawn(matrices: &[Matrix], drawing: Drawing) -> String {
    let mut text = Vec::new();
    Checker::new().draw(matrices, drawing, &mut text).unwrap();
    String::from_utf8(text).unwrap()
}

fn random(rng: &mut fastrand::Rng) -> Matrix {
    let sides = match rng.usize(..5) {
        0 => vec![rng.usize(1..3), rng.usize(1..60)],
        _ => (0..rng.usize(2..6)).map(|_| rng.usize(1..4)).collect(),
    };
    Matrix::from_fn(&Board::new(&sides).unwrap(), |_| rng.bool()).unwrap()
}
