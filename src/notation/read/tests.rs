use itertools::Itertools;
use proptest::prelude::*;

use super::{Role, matrices};
use crate::matrix::{Board, Matrix};
use crate::report::draw;
use crate::report::figure::{self, Figure};
use crate::stop::Stop;

fn read(text: impl AsRef<[u8]>) -> String {
    match matrices(text.as_ref(), Role::Matrices, &Stop::default()) {
        Ok(found) => found.iter().join(" "),
        Err(error) => format!("error: {error}"),
    }
}

#[test]
fn one_matrix_in_many_hands() {
    for text in [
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
    ] {
        assert_eq!(read(text), "101/011", "{text}");
    }
}

#[test]
fn encodings() {
    let text = "\u{feff}• · •\r\n· • •\r\n";
    assert_eq!(read(text.encode_utf16().flat_map(u16::to_le_bytes).collect_vec()), "101/011");
    assert_eq!(read(text.encode_utf16().flat_map(u16::to_be_bytes).collect_vec()), "101/011");
    assert_eq!(read("101\n011".encode_utf16().flat_map(u16::to_le_bytes).collect_vec()), "101/011");
    assert_eq!(
        read(text.chars().flat_map(|c| u32::from(c).to_le_bytes()).collect_vec()),
        "101/011"
    );
    assert_eq!(read(b"\x95 \xb7 \x95\n\xb7 \x95 \x95"), "101/011");
}

#[test]
fn other_shapes_and_several_matrices() {
    for (text, expected) in [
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
        ("P = [[1, 0], [0, 1]]\nQ = [[1, 1]]", "10/01 11"),
        ("P:\n10\n01\nQ:\n11", "10/01 11"),
    ] {
        assert_eq!(read(text), expected, "{text}");
    }
}

#[test]
fn what_could_be_misread_is_refused() {
    for (text, cause) in [
        ("1O1\n011", "line 1: row 1, column 2 holds `O`"),
        ("101\n01l", "line 2: row 2, column 3 holds `l`"),
        ("1 0 1\nsome words\n0 1 1", "line 2: row 2, column 1 holds `some`"),
        ("Ture,False\nTrue,True", "line 1: `Ture,False` could be a title or a mistyped row"),
        ("nan nan\n1 0", "holds `nan`"),
        ("#DIV/0!,0,1\n0,1,1", "row 1, column 1 holds `#DIV/0!`"),
        ("1,n/a\n0,1", "row 1, column 2 holds `n/a`"),
        ("1 0.5\n0 1", "holds `0.5`"),
        ("1 -1\n0 1", "holds `-1`"),
        ("00 01\n01 00", "holds `00`"),
        (",0,1\n1,1,0\n1,0,1", "row 1, column 1 is blank"),
        ("x,x,\nx,x,", "padding or zeros"),
        ("10\n00\n\n00\n01", "2 equal blocks"),
        ("2413", "perm:2413"),
        ("[[1, 0], [0, 1]", "never closed"),
        ("[[2, 0], [0, 1]]", "row 1, column 1 holds `2`"),
        ("[2 0]\n[0 1]", "row 1, column 1 holds `2`"),
        ("[1 0]\n0 1", "holds `[1`"),
        ("[[1, 0], [1]]", "row 2 has 1 entries, row 1 has 2"),
        ("[[1, 0], [[1, 0]]]", "same depth"),
        ("[[1,, 0], [1, 0]]", "is blank"),
        ("[[1], []]", "a list is empty"),
        ("matrix(2, 2, [1, 0, 0, 1])", "a list for each row"),
        ("matrix(c(1, 0, 0, 1), nrow = 2)", "a list for each row"),
        ("np.array([[1, 1], [0, 1]]).T", "`T` follows the matrix"),
        ("[1 1; 0 1]'", "follows the matrix"),
        ("[[[[[[[[[1]]]]]]]]]", "beyond dimension 8"),
        (r"\begin{pmatrix} 1 & a \end{pmatrix}", "row 1, column 2 holds `a`"),
        (r"\begin{pmatrix} 1 & 0", "never ends"),
        ("<svg></svg>", "only SVG that avoidsat drew"),
        ("just words", "no matrix"),
        ("PK\x03\x04", "save the matrix as CSV"),
    ] {
        let outcome = read(text);
        assert!(outcome.starts_with("error") && outcome.contains(cause), "{text}: {outcome}");
    }
}

fn figures() -> impl Strategy<Value = Vec<Figure>> {
    let small = prop::collection::vec(1..4usize, 2..6);
    let sides = prop_oneof![4 => small, 1 => (1..3usize, 1..60usize).prop_map(|(h, w)| vec![h, w])];
    let figure = (sides, any::<u64>()).prop_map(|(sides, seed)| {
        let mut random = fastrand::Rng::with_seed(seed);
        let matrix = Matrix::from_fn(&Board::new(&sides).unwrap(), |_| random.bool()).unwrap();
        let marks =
            (0..matrix.board().cells()).filter(|_| seed % 3 == 0 && random.bool()).collect();
        Figure { matrix, marks, available: None }
    });
    prop::collection::vec(figure, 1..6)
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: prop::test_runner::RngSeed::Fixed(7),
        failure_persistence: None,
        cases: 1000,
        ..ProptestConfig::default()
    })]

    #[test]
    fn whatever_is_printed_reads_back(figures in figures()) {
        let all = figures.iter().map(|figure| &figure.matrix).join(" ");
        for print in [figure::text, figure::latex, figure::svg] {
            prop_assert_eq!(&read(print(&figures)), &all, "{}", print(&figures));
        }
        let drawings = figures.iter().map(|figure| draw::lines(&figure.matrix)).collect_vec();
        prop_assert_eq!(read(format!("Patterns:\n{}", draw::side_by_side(&drawings))), all);
        let first = figures[0].matrix.to_string();
        prop_assert_eq!(&read(drawings[0].join("\n")), &first);
        prop_assert_eq!(&read(&first), &first);
    }
}
