//! Sentences and documents, set for the terminal, LaTeX, Markdown and HTML.
//!
//! A sentence is written once, with three marks: `$...$` for [mathematics](Math), `*...*` for a term
//! that is being defined, and backticks for a name in a file or a command. They do not nest. Of
//! what a user gave, only numbers and matrices enter a sentence, so it never holds a stray mark.

mod document;
pub(crate) mod latex;
pub(crate) mod markdown;
mod math;
pub(crate) mod plain;

pub(crate) use self::document::{Block, Document, Drawing, Entry};
pub(crate) use self::math::Math;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Style {
    /// ASCII for people, such as `2h + w`.
    Plain,
    /// The same with every product written out, such as `2*h + w`, for programs to read.
    Program,
    /// Set in HTML's own elements, so it needs no script and no font.
    Html,
    /// With LaTeX's mathematics between dollars.
    Markdown,
    Latex,
}

/// A marked sentence, in this style.
pub(crate) fn set(marked: &str, style: Style) -> String {
    let words = |words: &str| match style {
        Style::Html => escaped(words),
        Style::Latex => words.replace('>', r"\textgreater{}"),
        Style::Plain | Style::Program | Style::Markdown => words.to_owned(),
    };
    let (mut text, mut rest) = (String::new(), marked);
    while let Some(at) = rest.find(['$', '*', '`']) {
        let (mark, after) = rest[at..].split_at(1);
        let (inner, after) = after.split_once(mark).unwrap_or((after, ""));
        let math = || Math::parse(inner).set(style);
        text += &words(&rest[..at]);
        text += &match (mark, style) {
            ("$", Style::Plain | Style::Program) => math(),
            ("$", Style::Html) => format!(r#"<span class="math">{}</span>"#, math()),
            ("$", Style::Markdown | Style::Latex) => format!("${}$", math()),
            (_, Style::Plain | Style::Program) => inner.into(),
            (_, Style::Markdown) => format!("{mark}{inner}{mark}"),
            ("*", Style::Html) => format!("<em>{}</em>", words(inner)),
            ("*", Style::Latex) => format!(r"\emph{{{inner}}}"),
            (_, Style::Html) => format!("<code>{}</code>", words(inner)),
            (_, Style::Latex) => latex::code(inner),
        };
        rest = after;
    }
    text + &words(rest)
}

fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

#[cfg(test)]
mod tests {
    use super::{Style, set};

    #[test]
    fn one_sentence_is_set_in_every_style() {
        let marked =
            r"So $\operatorname{ex}(3 \times n\implied{, P}) \le 2n_{1}\max(0, w-2)$ is *it*.";
        let html = "So <span class=\"math\">ex(3×<var>n</var>) ≤ 2<var>n</var><sub>1</sub>\u{2009}\
            max(0, <var>w</var>−2)</span> is <em>it</em>.";
        for (style, expected) in [
            (Style::Plain, "So ex(3xn) <= 2n1 max(0, w-2) is it."),
            (Style::Program, "So ex(3xn) <= 2*n1*max(0, w-2) is it."),
            (Style::Html, html),
            (
                Style::Markdown,
                r"So $\operatorname{ex}(3 \times n, P) \le 2n_{1}\max(0, w-2)$ is *it*.",
            ),
        ] {
            assert_eq!(set(marked, style), expected);
        }
    }

    #[test]
    fn html_has_no_markup_but_its_own() {
        let expected =
            "&lt;b&gt; <code>&lt;/script&gt;</code> <span class=\"math\">1 &lt; 2</span>";
        assert_eq!(set("<b> `</script>` $1 < 2$", Style::Html), expected);
    }
}
