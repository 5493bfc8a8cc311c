//! The functions, arguments and endings that leave a matrix as it is written. All others are refused.

use super::parse::OPENERS;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Call {
    /// Makes a matrix of nested lists.
    Makes,
    /// As `Makes`, and takes rows as separate arguments too.
    Stacks,
    /// Shows its argument, or only changes its type.
    Keeps,
    /// Mathematica's, with its argument in square brackets.
    Displays,
    /// R's `c`, whose arguments are the entries.
    Lists,
}

const MAKERS: [&str; 25] = [
    "array",
    "asarray",
    "asmatrix",
    "mat",
    "Mat",
    "Array",
    "tensor",
    "Tensor",
    "constant",
    "DataFrame",
    "ImmutableMatrix",
    "MutableDenseMatrix",
    "ImmutableDenseMatrix",
    "SparseMatrix",
    "BitMatrix",
    "BitArray",
    "SMatrix",
    "csr_matrix",
    "csc_matrix",
    "coo_matrix",
    "csr_array",
    "coo_array",
    "sparse",
    "full",
    "vector",
];
const KEEPERS: [&str; 12] = [
    "print",
    "pprint",
    "println",
    "Print",
    "PrintArray",
    "disp",
    "display",
    "Display",
    "show",
    "list",
    "tuple",
    "Pattern",
];
const DISPLAYS: [&str; 10] = [
    "MatrixForm",
    "TableForm",
    "TraditionalForm",
    "InputForm",
    "Grid",
    "SparseArray",
    "Normal",
    "ArrayPlot",
    "MatrixPlot",
    "Print",
];

fn is_type(name: &str) -> bool {
    let kinds = ["int", "uint", "float", "bool", "logical", "double", "single", "any", "object"];
    let stem = name.trim_end_matches(|c: char| c.is_ascii_digit() || c == '_');
    kinds.iter().any(|kind| stem.eq_ignore_ascii_case(kind))
}

/// A name with its modules, as in `np.array`: its last part, and what follows.
fn path(text: &str) -> (&str, &str) {
    let length =
        text.bytes().take(60).take_while(|&b| b.is_ascii_alphanumeric() || b"_.".contains(&b));
    let (path, rest) = text.split_at(length.count());
    (path.rsplit('.').next().unwrap_or(path), rest)
}

/// A known function whose bracket comes next, and the text from that bracket on.
pub(super) fn name(text: &str) -> Option<((Call, &str), &str)> {
    // The literals of Lean and Rust.
    if let Some(rest) = ["!![", "vec!["]
        .iter()
        .find(|start| text.starts_with(**start))
        .map(|s| &text[s.len() - 1..])
    {
        return Some(((Call::Keeps, ""), rest));
    }
    let (name, mut rest) =
        path(text.strip_prefix('@').filter(|t| t.starts_with("SMatrix")).unwrap_or(text));
    // Julia's `Matrix{Int}(…)`.
    if let Some((kind, after)) = rest.strip_prefix('{').map(path)
        && is_type(kind)
        && after.starts_with("}(")
    {
        rest = &after[1..];
    }
    let rest = rest.trim_start_matches(' ');
    let call = match name {
        _ if !rest.starts_with(OPENERS) => return None,
        _ if DISPLAYS.contains(&name) && rest.starts_with('[') => Call::Displays,
        "matrix" | "Matrix" | "rbind" => Call::Stacks,
        "c" if text.starts_with("c(") => Call::Lists,
        _ if MAKERS.contains(&name) => Call::Makes,
        _ if KEEPERS.contains(&name) || is_type(name) => Call::Keeps,
        _ => return None,
    };
    Some(((call, name), rest))
}

/// What follows the key of a Python dictionary.
pub(super) fn key(text: &str) -> Option<&str> {
    let quote = text.chars().next().filter(|c| "\"'".contains(*c))?;
    let length = text[1..].bytes().take(100).position(|byte| char::from(byte) == quote)?;
    text[length + 2..].strip_prefix(':')
}

/// An argument before the entries, with its comma: a ring, or a side. Then what follows it.
pub(super) fn setting(text: &str) -> Option<(Option<usize>, &str)> {
    let (word, mut rest) = path(text);
    if ["data", "entries", "object"].contains(&word) {
        return Some((None, rest.trim_start_matches(' ').strip_prefix('=')?));
    }
    let rings =
        ["ZZ", "QQ", "RR", "RDF", "SR", "GF", "F2", "Zmod", "Integers", "Rationals", "FiniteField"];
    let side = word.parse().ok();
    if side.is_none() {
        rings.contains(&word).then_some(())?;
        if let Some((order, after)) = rest.strip_prefix('(').map(path)
            && order != "1"
        {
            rest = after.strip_prefix(')')?;
        }
    }
    // A `1` is a side only if the entries are still to come.
    let rest = rest.trim_start_matches(' ').strip_prefix(',')?;
    let later = rest.bytes().take(40).find(|byte| !b"0123456789, \n".contains(byte));
    (side.is_none() || later.is_some_and(|byte| b"[{(".contains(&byte))).then_some((side, rest))
}

/// What follows an argument after the entries that says only how they are stored.
pub(super) fn option(text: &str) -> Option<&str> {
    let (word, rest) = path(text);
    let Some(value) = rest.trim_start().strip_prefix('=').map(str::trim_start) else {
        return is_type(word).then_some(rest);
    };
    let (setting, rest) = path(value.trim_start_matches(['"', '\'']));
    let rest = rest.trim_start_matches(['"', '\'']);
    match word {
        "dtype" if setting == "dtype" => Some(rest.split_once(')')?.1),
        "dtype" | "datatype" | "sparse" | "immutable" | "copy" | "order" | "requires_grad" => {
            Some(rest)
        }
        "storage" if setting == "rectangular" => Some(rest),
        "shape" => value.strip_prefix("[]"),
        _ => None,
    }
}

/// What follows an ending such as `.tolist()` or `// MatrixForm`.
pub(super) fn suffix(text: &str) -> Option<&str> {
    let text = text.trim_start_matches(' ');
    if let Some((name, rest)) = text.strip_prefix("//").map(|rest| path(rest.trim_start())) {
        return DISPLAYS.contains(&name).then_some(rest);
    }
    if let Some((kind, rest)) = text.strip_prefix(".astype(").map(path) {
        return rest.strip_prefix(')').filter(|_| is_type(kind));
    }
    if let Some(factor) = text.strip_prefix('*').map(str::trim_start) {
        return ["Z(2)^0", "Z(2)", "One(GF(2))"].iter().find_map(|one| factor.strip_prefix(one));
    }
    [".tolist()", ".copy()", ".toarray()"].iter().find_map(|method| text.strip_prefix(method))
}

/// An entry that has brackets in it, as NumPy's and GAP's do, and what follows it.
pub(super) fn wrapped_entry(text: &str) -> Option<(bool, &str)> {
    let spellings = [("Z(2)^0", true), ("0*Z(2)", false), ("np.True_", true), ("np.False_", false)];
    spellings.iter().find_map(|&(word, one)| Some((one, text.strip_prefix(word)?))).or_else(|| {
        let (kind, rest) = path(text.strip_prefix("np.")?);
        let (number, rest) = path_whole(rest.strip_prefix('(').filter(|_| is_type(kind))?);
        Some((super::entry::value(number)?, rest.strip_prefix(')')?))
    })
}

fn path_whole(text: &str) -> (&str, &str) {
    text.split_at(text.len() - path(text).1.len())
}
