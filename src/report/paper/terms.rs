//! The title, the patterns, and the definitions that every report needs.

use crate::claim::{Fact, Question, Scope};
use crate::matrix::{Copies, Family, Objective, Shape};
use crate::report::formula::{any_size, indexed, size, tuple};
use crate::report::typeset::{Block, Drawing, Entry};
use crate::report::words::counted;

pub(super) fn title(Fact { patterns, question, .. }: &Fact) -> String {
    let subject = match patterns.patterns() {
        [pattern] => format!("the ${}$ pattern $P$", size(pattern.board())),
        patterns => format!("the family $P$ of {} patterns", patterns.len()),
    };
    let topic = match question {
        Question::Fixed(_) => "The weight of maximal matrices",
        Question::Extreme(Objective::Ex, _) => "The extremal number",
        Question::Extreme(Objective::Sat, _) => "The saturation number",
        Question::Extreme(Objective::Ssat, _) => "The semisaturation number",
        Question::Spectrum(_) => "The weights of maximal matrices",
        Question::Growth => "The growth of the extremal number",
        Question::Bounded => "The growth of the saturation number",
        Question::Game { .. } => "The avoidance game",
        Question::Inspect(..) => "A check of one matrix",
        Question::Query(..) => "The existence of a matrix",
        Question::List(..) => "The optimal matrices",
        Question::Census { shape, .. } => {
            return format!("Fixed count for all patterns up to ${}$", size(shape));
        }
    };
    let on_strip = matches!(question, Question::Extreme(_, Scope::Strip(_)));
    format!("{topic}{} for {subject}", if on_strip { " on a strip" } else { "" })
}

pub(super) fn definitions(Fact { patterns, question, .. }: &Fact) -> Vec<Block> {
    let mut blocks = vec![Block::Section("Definitions".into())];
    blocks.extend(copies(patterns));
    blocks.extend(question.shape().into_iter().flat_map(shape));
    match question {
        Question::Game { from: Some(from), .. } => blocks.extend([
            Block::Paragraph("The game starts from this position.".into()),
            Block::Drawings(vec![Drawing::of("M_{0}", from).within(question.shape())]),
        ]),
        Question::Census { .. } => blocks.push(Block::Paragraph(
            "The pattern drawn only gives the shape. The result is about all patterns that fit it."
                .into(),
        )),
        Question::List(_, ground) => blocks.push(classes(patterns, ground.shape().is_some())),
        _ => {}
    }
    blocks
}

fn copies(family: &Family) -> [Block; 3] {
    let (patterns, dimension) = (family.patterns(), family.dimension());
    let single = patterns.len() == 1;
    let mut text = match dimension {
        2 => "The $h \\times w$ *board* has the cells $c = (c_{1},c_{2})$, where the row $c_{1}$ \
            runs from 1 at the top to $h$, and the column $c_{2}$ from 1 at the left to $w$."
            .to_owned(),
        _ => format!(
            "The ${}$ *board* has the cells $c = {}$ with $1 \\le c_{{i}} \\le n_{{i}}$. A \
             *slice* of axis $i$ is the set of cells with one value of $c_{{i}}$.",
            any_size(dimension),
            tuple(indexed('c', dimension))
        ),
    };
    text += " A *matrix* on a board has a 0 or a 1 in each cell, and its *weight* is its number \
        of ones. Drawings show only the ones.";
    if dimension > 2 {
        text += " They show one *layer* at a time, in which the last two coordinates are the row \
            and the column, and the others are as stated.";
    }
    text += if single { " The *pattern* is" } else { " The *family* $P$ has the *patterns*" };
    let drawn = indexed('P', patterns.len()).zip(patterns).map(|(name, p)| Drawing::of(name, p));
    let lines = if dimension == 2 { "rows and columns" } else { "slices on each axis" };
    let (pattern, it) = if single { ("$P$", "$P$") } else { ("some pattern", "that pattern") };
    let copy = format!(
        "A *copy* of $P$ in a matrix is a choice of as many {lines} as {pattern} has, in their \
         order, such that the submatrix has a 1 wherever {it} has one. It may have further ones. A \
         matrix with no copy *avoids* $P$, and is an *avoider*. A cell is *blocked* if, were it 1, \
         some copy would use it for a 1 of its pattern. So an avoider is *maximal* if its zeros are \
         all blocked."
    );
    [Block::Paragraph(text), Block::Drawings(drawn.collect()), Block::Paragraph(copy)]
}

fn shape(shape: &Shape) -> [Block; 2] {
    let counts = match shape.copies() == Copies::Inside {
        false => "A copy needs only the cells of its pattern's ones to be available.",
        true => {
            "A copy counts only if every cell of its submatrix is available, those of the \
             pattern's zeros too."
        }
    };
    let text = format!(
        "Here all matrices lie on the *shape* $S$: of the ${}$ board, only the {} that are not \
         crossed out below are *available*. Ones lie on available cells, and only those count \
         as zeros, to be blocked or turned into ones. {counts}",
        size(shape.board()),
        counted(shape.cells().weight(), "cell"),
    );
    let mut drawing = Drawing::of("S", shape.cells()).within(Some(shape));
    shape.cells().ones().for_each(|cell| drawing.cells[cell].entry = Entry::Zero);
    [Block::Paragraph(text), Block::Drawings(vec![drawing])]
}

fn classes(family: &Family, on_shape: bool) -> Block {
    let (ground, also) = match on_shape {
        true => ("the shape", ", and those of the shape are equal too"),
        false => ("the board", ""),
    };
    let lines = if family.dimension() == 2 { "rows, or the columns," } else { "slices of an axis" };
    Block::Paragraph(format!(
        "Two matrices are in one *class* if a sequence of these maps takes one to the other: the \
         reflections, exchanges of axes and their combinations that preserve both $P$ and \
         {ground}; and any reordering of the {lines} if within each pattern they are all equal{also}."
    ))
}
