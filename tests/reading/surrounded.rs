//! Random matrices, in random forms, within random text: the result is the matrices that were
//! meant or a refusal, and never another matrix.

use fastrand::Rng;

use crate::common::Scratch;
use crate::read;

type Rows = Vec<Vec<u8>>;

fn random(rng: &mut Rng) -> Rows {
    let (height, width) = (rng.usize(2..5), rng.usize(2..6));
    (0..height).map(|_| (0..width).map(|_| rng.u8(0..2)).collect()).collect()
}

fn join<T: ToString>(items: impl IntoIterator<Item = T>, between: &str) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(between)
}

fn spell(rows: &Rows, within: &str, between: &str) -> String {
    join(rows.iter().map(|row| join(row, within)), between)
}

fn inline(rows: &Rows) -> String {
    spell(rows, "", "/")
}

/// Each has what opens it, parts its entries, parts its rows, and closes it.
const EXPRESSIONS: [[&str; 4]; 14] = [
    ["[[", ", ", "], [", "]]"],
    ["np.array([[", ", ", "],\n  [", "]], dtype=int)"],
    ["[[", " ", "]\n [", "]]"],
    ["Matrix([\n[", ", ", "],\n[", "]])"],
    ["matrix(GF(2), [[", ",", "],[", "]])"],
    ["{{", ", ", "}, {", "}}"],
    ["MatrixForm[{{", ", ", "}, {", "}}]"],
    ["[", " ", "; ", "]"],
    ["Bool[", " ", "\n ", "]"],
    ["[ [ ", ", ", " ], \n  [ ", " ] ]"],
    ["((", ", ", "), (", "))"],
    ["rbind(c(", ", ", "), c(", "))"],
    ["[", " ", "]\n[", "]"],
    ["[\"", "", "\", \"", "\"]"],
];
const LABELS: [[&str; 2]; 9] = [
    ["", ""],
    ["A = ", ";"],
    ["A := ", ";;"],
    ["A <- ", ""],
    ["sage: A = ", ""],
    ["Out[3]= ", ""],
    ["Out[1]: ", ""],
    ["The pattern is ", "."],
    ["A = ", "  # from Table 1"],
];
const OPERATIONS: [[&str; 2]; 36] = [
    ["Transpose[", "]"],
    ["np.transpose(", ")"],
    ["t(", ")"],
    ["fliplr(", ")"],
    ["f(", ")"],
    ["TransposedMat(", ")"],
    ["Reverse /@ ", ""],
    ["1 - ", ""],
    ["1 .- ", ""],
    ["~", ""],
    ["!", ""],
    ["not ", ""],
    ["J - ", ""],
    ["B * ", ""],
    ["kron(B, ", ")"],
    ["the transpose of ", ""],
    ["np.rot90(\n", "\n)"],
    ["J -\n", ""],
    ["f(B,\n", ",\nC)"],
    ["B += ", ""],
    ["", ".T"],
    ["", "'"],
    ["", ".transpose()"],
    ["", "^2"],
    ["", "[::-1]"],
    ["", "[0]"],
    ["", "[[1]]"],
    ["", " // Transpose"],
    ["", " %*% B"],
    ["", " == 0"],
    ["", " |> reverse"],
    ["(", "\n  .T)"],
    ["", "\n + B"],
    ["B = ", "\nB = B.T"],
    ["B = ", "\nB[0, 0] = 1"],
    ["B = ", "; C = B'"],
];
const LATEX_LABELS: [[&str; 2]; 5] = [
    ["", ""],
    ["Let $P = ", "$, say."],
    ["\\[\n", "\n\\]"],
    ["$\\left(", "\\right)$"],
    ["\\begin{equation}\n Q_1 := ", ". \\label{q}\n\\end{equation}"],
];
const LATEX_OPERATIONS: [[&str; 2]; 11] = [
    ["", "^T"],
    ["", "^{\\top}"],
    ["", "'"],
    ["\\left(", "\\right)^{-1}"],
    ["J - ", ""],
    ["\\overline{", "}"],
    ["B", ""],
    ["", " B"],
    ["", " \\otimes B"],
    ["\\operatorname{rev}(", ")"],
    ["", "\n\\quad + B"],
];
const ABOVE: [&str; 7] = [
    "",
    "\n\n",
    "# a remark\n",
    "A forbidden pattern from the paper\n",
    "Pattern:\n",
    "ans =\n\n",
    "See Table [1] of the paper\n\n",
];
const BELOW: [&str; 4] = ["", "\n", "\n\n% done\n", "\nSource: notes from the seminar last week\n"];

fn pick<T: Copy>(rng: &mut Rng, items: &[T]) -> T {
    items[rng.usize(..items.len())]
}

fn expression(rng: &mut Rng, rows: &Rows) -> String {
    let [open, within, between, close] = pick(rng, &EXPRESSIONS);
    format!("{open}{}{close}", spell(rows, within, between))
}

fn latex(rows: &Rows) -> String {
    format!("\\begin{{pmatrix}} {} \\end{{pmatrix}}", spell(rows, " & ", " \\\\\n"))
}

/// Rows on lines, perhaps with a header and labels, and perhaps a few columns at a time.
fn table(rng: &mut Rng, rows: &Rows) -> String {
    let (style, width) = (rng.usize(..9), rows[0].len());
    let step = if style < 3 && rng.bool() { rng.usize(1..=width) } else { width };
    let group = |from: usize| {
        let columns = from..width.min(from + step);
        let line = |label: String, cell: &dyn Fn(usize) -> String| {
            label + &join(columns.clone().map(cell), "")
        };
        let body = |label: &dyn Fn(usize) -> String, gap: &str| {
            join(
                rows.iter()
                    .enumerate()
                    .map(|(r, row)| line(label(r), &|c| format!("{gap}{}", row[c]))),
                "\n",
            )
        };
        let letter = |c: usize| char::from(b'a' + c as u8);
        let (header, body) = match style {
            0 => (
                format!(" Columns {} through {}:\n", from + 1, columns.end),
                body(&|_| String::new(), "   "),
            ),
            1 => (
                line("    ".into(), &|c| format!(" [,{}]", c + 1)),
                body(&|r| format!("[{},]", r + 1), "    "),
            ),
            2 => (
                line(" ".into(), &|c| format!(" V{}", c + 1)),
                body(&|r| (r + 1).to_string(), "  "),
            ),
            3 => (line(" ".into(), &|c| format!("  {c}")), body(&|r| r.to_string(), "  ")),
            4 => {
                (line(String::new(), &|c| format!(",{}", letter(c))), body(&|r| r.to_string(), ","))
            }
            5 => (line("id".into(), &|c| format!(";{}", letter(c))), body(&|r| r.to_string(), ";")),
            6 => (join(columns.clone().map(letter), ","), spell(rows, ",", "\n")),
            7 => {
                (format!("{}×{width} Matrix{{Int64}}:", rows.len()), body(&|_| String::new(), "  "))
            }
            _ => (String::new(), spell(rows, "", "\n")),
        };
        format!("{header}\n{body}")
    };
    join((0..width).step_by(step).map(group), "\n")
}

/// A list as Sage prints it: side by side, with the last rows level.
fn sage(family: &[Rows]) -> String {
    let line = |up: usize| {
        let cell = |rows: &Rows| match rows.iter().rev().nth(up) {
            Some(row) => format!("[{}]", join(row, " ")),
            None => " ".repeat(2 * rows[0].len() + 1),
        };
        join(family.iter().map(cell), if up == 0 { ", " } else { "  " })
    };
    format!("[\n{}\n]", join((0..family.iter().map(Vec::len).max().unwrap()).rev().map(line), "\n"))
}

fn within([before, after]: [&str; 2], text: &str) -> String {
    format!("{before}{text}{after}")
}

#[test]
fn harmless_text_changes_nothing() {
    let (scratch, rng) = (Scratch::new(), &mut Rng::with_seed(11));
    for _ in 0..1500 {
        let family: Vec<Rows> = (0..rng.usize(2..4)).map(|_| random(rng)).collect();
        let (one, all) = (inline(&family[0]), join(family.iter().map(inline), " "));
        let (text, meant) = match rng.usize(..7) {
            0 | 1 => (within(pick(rng, &LABELS), &expression(rng, &family[0])), one),
            2 => (within(pick(rng, &LATEX_LABELS), &latex(&family[0])), one),
            3 | 4 => (table(rng, &family[0]), one),
            5 => (sage(&family), all),
            _ => {
                (join(family.iter().map(|rows| format!("P =\n{}", table(rng, rows))), "\n\n"), all)
            }
        };
        let text = within([pick(rng, &ABOVE), pick(rng, &BELOW)], &text);
        assert_eq!(read(&scratch, &text), meant, "\n{text}");
    }
}

#[test]
fn an_operation_is_never_dropped() {
    let (scratch, rng) = (Scratch::new(), &mut Rng::with_seed(12));
    for _ in 0..1500 {
        let rows = random(rng);
        let text = match rng.usize(..4) {
            0 => within(
                pick(rng, &LATEX_LABELS),
                &within(pick(rng, &LATEX_OPERATIONS), &latex(&rows)),
            ),
            _ => within(
                [pick(rng, &LABELS)[0], ""],
                &within(pick(rng, &OPERATIONS), &expression(rng, &rows)),
            ),
        };
        let text = within([pick(rng, &ABOVE), pick(rng, &BELOW)], &text);
        let found = read(&scratch, &text);
        assert!(found.starts_with('!'), "\n{text}\ngave {found}");
    }
}

#[test]
fn several_matrices_are_never_run_together() {
    let (scratch, rng, mut understood) = (Scratch::new(), &mut Rng::with_seed(13), 0);
    for _ in 0..1500 {
        let family = [random(rng), random(rng)];
        let write = |rng: &mut Rng, rows| match rng.usize(..5) {
            0 | 1 => table(rng, rows),
            2 => latex(rows),
            _ => within(pick(rng, &LABELS[..4]), &expression(rng, rows)),
        };
        let between =
            pick(rng, &["\n\n", "\n\n# the second\n", "\nQ:\n", "\n\nand then\n\n", "\n-----\n"]);
        let text = write(rng, &family[0]) + between + &write(rng, &family[1]);
        let found = read(&scratch, &text);
        let meant = join(family.iter().map(inline), " ");
        assert!(found == meant || found.starts_with('!'), "\n{text}\ngave {found}");
        understood += usize::from(found == meant);
    }
    assert!(understood > 150, "{understood}");
}

#[test]
fn damaged_text_never_panics() {
    let (scratch, rng) = (Scratch::new(), &mut Rng::with_seed(14));
    let signs: Vec<char> = "[]{}()\"',;:=|/\\#%*$&-.\n\t 012é⎡×".chars().collect();
    for _ in 0..3000 {
        let rows = random(rng);
        let forms =
            [expression(rng, &rows), table(rng, &rows), latex(&rows), sage(&[rows, random(rng)])];
        let mut text: Vec<char> =
            within(pick(rng, &OPERATIONS), &forms[rng.usize(..4)]).chars().collect();
        if rng.bool() {
            text = forms[rng.usize(..4)].chars().collect();
        }
        for _ in 0..rng.usize(1..4) {
            let at = rng.usize(..text.len());
            let removed = rng.usize(..2).min(text.len() - 1);
            text.splice(at..at + removed, rng.bool().then(|| pick(rng, &signs)));
        }
        assert!(!read(&scratch, &String::from_iter(text)).is_empty());
    }
}
