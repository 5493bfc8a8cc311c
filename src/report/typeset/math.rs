//! Mathematics as a small tree. It is written in a part of LaTeX's notation, and set in any style.

use itertools::Itertools;

use super::{Style, escaped};

/// Each command for a symbol, and how that looks in ASCII and in HTML.
const SYMBOLS: [[&str; 3]; 14] = [
    ["le", "<=", "≤"],
    ["ge", ">=", "≥"],
    ["cdot", "*", "·"],
    ["bmod", "mod", "mod"],
    ["ldots", "...", "…"],
    ["lfloor", "floor(", "⌊"],
    ["rfloor", ")", "⌋"],
    ["delta", "d", "δ"],
    ["Delta", "Delta", "Δ"],
    ["Theta", "Theta", "Θ"],
    ["Omega", "Omega", "Ω"],
    ["alpha", "alpha", "α"],
    ["log", "log", "log"],
    ["allowbreak", "", ""],
];

#[derive(Clone, Debug)]
pub(crate) enum Math {
    Number(String),
    Letter(char),
    /// A sign, a comma or a space.
    Sign(char),
    Symbol(&'static [&'static str; 3]),
    /// `\operatorname{ex}`, `\max` or `\min`, and the brackets that follow.
    Call(String, Box<Math>),
    /// With `_` or `^`.
    Script(Box<Math>, char, Box<Math>),
    /// In round or square brackets, or in braces, which only group.
    Bracket(char, Box<Math>, char),
    Row(Vec<Math>),
    /// Factors that stand side by side.
    Product(Vec<Math>),
    /// Sides with ` \times ` between them.
    Size(Vec<Math>),
    /// `\binom{n}{k}`.
    Binomial(Box<Math>, Box<Math>),
    /// `\matrix{101/010}`, in the inline notation.
    Matrix(String),
    /// `\implied{...}` is shown in a document, and left out under a drawing of the patterns.
    Implied(Box<Math>),
}

impl Math {
    pub fn parse(notation: &str) -> Self {
        Parser(notation).row(None)
    }

    /// Without dollars.
    pub fn set(&self, style: Style) -> String {
        use Style::{Html, Latex, Markdown, Plain, Program};
        let set = |part: &Self| part.set(style);
        match (self, style) {
            (Self::Number(digits), _) => digits.clone(),
            (Self::Letter(letter), Html) => format!("<var>{letter}</var>"),
            (Self::Sign('-'), Html) => "−".into(),
            (Self::Sign(sign), Html) => escaped(&sign.to_string()),
            (Self::Letter(symbol) | Self::Sign(symbol), _) => symbol.to_string(),
            // A break within brackets is the last resort.
            (Self::Symbol(["allowbreak", ..]), Latex) => r"\penalty5000\relax".into(),
            (Self::Symbol([_, ascii, _]), Plain | Program)
            | (Self::Symbol(["allowbreak", ascii, _]), Markdown) => (*ascii).into(),
            (Self::Symbol([_, _, html]), Html) => (*html).into(),
            (Self::Symbol([command, ..]), _) => format!(r"\{command}"),
            (Self::Call(name, inner), Plain | Program | Html) => format!("{name}{}", set(inner)),
            (Self::Call(name, inner), _) => match (&name[..], style) {
                // In braces, no line ends within it.
                ("max", Latex) => format!(r"\max{{{}}}", set(inner)),
                ("max" | "min", _) => format!(r"\{name}{}", set(inner)),
                _ => format!(r"\operatorname{{{name}}}{}", set(inner)),
            },
            (Self::Script(base, place, script), _) => match (&**base, place, &**script, style) {
                (Self::Letter(_), '_', Self::Number(_), Plain | Program) => {
                    set(base) + &set(script)
                }
                (.., Plain | Program) => format!("{}{place}{}", set(base), set(script)),
                (_, '_', _, Html) => format!("{}<sub>{}</sub>", set(base), set(script)),
                (.., Html) => format!("{}<sup>{}</sup>", set(base), set(script)),
                (.., Markdown | Latex) => format!("{}{place}{{{}}}", set(base), set(script)),
            },
            (Self::Bracket('{', inner, _), Plain | Program | Html)
            | (Self::Implied(inner), Markdown | Latex) => set(inner),
            (Self::Implied(_), _) => String::new(),
            (Self::Bracket(open, inner, close), _) => format!("{open}{}{close}", set(inner)),
            (Self::Row(parts), _) => parts.iter().map(set).collect(),
            (Self::Product(factors), _) => {
                let gaps = factors.iter().tuple_windows().map(|(a, b)| gap(a, b, style).into());
                factors.iter().map(set).interleave(gaps).collect()
            }
            (Self::Size(sides), _) => sides.iter().map(set).join(match style {
                Markdown | Latex => r" \times ",
                Html => "×",
                _ if sides.iter().any(|side| matches!(side, Self::Number(_))) => "x",
                _ => " x ",
            }),
            (Self::Binomial(n, k), Markdown | Latex) => {
                format!(r"\binom{{{}}}{{{}}}", set(n), set(k))
            }
            (Self::Binomial(n, k), _) => format!("C({}, {})", set(n), set(k)),
            (Self::Matrix(inline), Markdown | Latex) if !inline.contains("//") => {
                let rows = inline.split('/').map(|row| row.chars().join(" & ")).join(r" \\ ");
                format!(r"\left(\begin{{smallmatrix}} {rows} \end{{smallmatrix}}\right)")
            }
            (Self::Matrix(inline), Markdown | Latex) => format!(r"\mathtt{{{inline}}}"),
            (Self::Matrix(inline), _) => inline.clone(),
        }
    }
}

/// What stands between two factors.
fn gap(left: &Math, right: &Math, style: Style) -> &'static str {
    match (left, right, style) {
        (.., Style::Program) => "*",
        (Math::Call(..) | Math::Bracket(..), Math::Call(..), Style::Latex) => r"\allowbreak",
        (_, Math::Call(..), Style::Html) => "\u{2009}",
        (_, Math::Call(..), Style::Plain) | (Math::Script(..), _, Style::Plain) => " ",
        _ => "",
    }
}

/// The notation that is still to be read.
struct Parser<'a>(&'a str);

impl<'a> Parser<'a> {
    fn eat(&mut self, prefix: &str) -> bool {
        self.0.strip_prefix(prefix).map(|rest| self.0 = rest).is_some()
    }

    fn run(&mut self, is_part: impl Fn(char) -> bool) -> &'a str {
        let run;
        (run, self.0) = self.0.split_at(self.0.find(|c| !is_part(c)).unwrap_or(self.0.len()));
        run
    }

    /// Up to the closing bracket, which is read too, or else to the end.
    fn row(&mut self, close: Option<char>) -> Math {
        let mut parts = Vec::new();
        while !self.0.is_empty() && !close.is_some_and(|close| self.eat(&close.to_string())) {
            let mut sides = vec![self.product()];
            while self.eat(r" \times ") {
                sides.push(self.product());
            }
            parts.push(joined(sides, Math::Size));
        }
        joined(parts, Math::Row)
    }

    fn product(&mut self) -> Math {
        let begins_factor = |rest: &str| {
            rest.starts_with(|c: char| c.is_ascii_alphanumeric() || c == '(')
                || rest.starts_with(r"\max")
        };
        let mut factors = vec![self.scripted()];
        while !matches!(factors[0], Math::Sign(_)) && begins_factor(self.0) {
            factors.push(self.scripted());
        }
        joined(factors, Math::Product)
    }

    fn scripted(&mut self) -> Math {
        let mut base = self.atom();
        while let Some(place) = ['_', '^'].into_iter().find(|place| self.eat(&place.to_string())) {
            base = Math::Script(Box::new(base), place, self.argument());
        }
        base
    }

    fn argument(&mut self) -> Box<Math> {
        Box::new(if self.eat("{") { self.row(Some('}')) } else { self.atom() })
    }

    fn braced_word(&mut self) -> String {
        self.eat("{");
        let word = self.run(|c| c != '}');
        self.eat("}");
        word.into()
    }

    fn atom(&mut self) -> Math {
        if self.0.starts_with(|c: char| c.is_ascii_digit()) {
            return Math::Number(self.run(|c| c.is_ascii_digit()).into());
        }
        let mut symbols = self.0.chars();
        let Some(first) = symbols.next() else { return Math::Row(Vec::new()) };
        self.0 = symbols.as_str();
        let mut bracket = |close| Math::Bracket(first, Box::new(self.row(Some(close))), close);
        match first {
            '(' => bracket(')'),
            '[' => bracket(']'),
            '{' => bracket('}'),
            '\\' => self.command(),
            _ if first.is_ascii_alphabetic() => Math::Letter(first),
            _ => Math::Sign(first),
        }
    }

    fn command(&mut self) -> Math {
        match self.run(|c| c.is_ascii_alphabetic()) {
            "operatorname" => Math::Call(self.braced_word(), Box::new(self.atom())),
            name @ ("max" | "min") => Math::Call(name.into(), Box::new(self.atom())),
            "binom" => Math::Binomial(self.argument(), self.argument()),
            "matrix" => Math::Matrix(self.braced_word()),
            "implied" => Math::Implied(self.argument()),
            name => {
                let symbol = SYMBOLS.iter().find(|symbol| symbol[0] == name);
                debug_assert!(symbol.is_some(), "the notation has no \\{name}");
                symbol.map_or(Math::Sign('?'), Math::Symbol)
            }
        }
    }
}

/// One part stands for itself.
fn joined(parts: Vec<Math>, join: fn(Vec<Math>) -> Math) -> Math {
    <[Math; 1]>::try_from(parts).map_or_else(join, |[only]| only)
}
