//! From a request to the questions that it stands for. All bad input is refused here.

use std::time::Duration;

use itertools::Itertools;

use super::request::{Ask, Request};
use super::search::Search;
use crate::claim::game::require_answerable;
use crate::claim::{Question, Scope};
use crate::error::{Result, fail, require};
use crate::matrix::{Board, Copies, Family, Ground, Matrix, Objective, Shape};
use crate::notation::sizes::{Sizes, Strips};
use crate::notation::{name_of, shapes};
use crate::solve::Method;

const MOST_PLACES: usize = 100_000;

/// A request that has been read.
pub(crate) struct Plan {
    pub patterns: Family,
    /// At least one.
    pub questions: Vec<Question>,
    pub is_range: bool,
    pub method: Method,
    pub count: bool,
    #[cfg_attr(not(feature = "search"), expect(dead_code))]
    pub work: Option<Duration>,
}

/// The kinds of place, which differ in their methods.
#[derive(Clone, Copy, PartialEq)]
enum Extent {
    All,
    Strip,
    Board,
    Shape,
    Diagrams,
}

impl Search {
    /// Reads a request's arguments, within this search's limits.
    pub(crate) fn plan(&self, request: &Request) -> Result<Plan> {
        if let Some((option, ..)) = request.options().find(|&(_, given, taken)| given && !taken) {
            fail!(Input, "{} takes no --{option}", name_of(&request.question));
        }
        let patterns = self.read_patterns(&request.patterns)?;
        let position = request.matrix.as_ref().or(request.from.as_ref());
        let position = position.map(|argument| self.read_matrix(argument)).transpose()?;
        let (places, is_range) = self.places(request, &patterns, position.as_ref())?;
        let method = request.method_on(&places[0])?;
        let ask = |place| request.question_on(place, position.as_ref());
        let questions: Vec<_> = places.into_iter().map(ask).try_collect()?;
        Ok(Plan { patterns, questions, is_range, method, count: request.count, work: request.work })
    }

    /// The places that a request names, and whether they are a range.
    fn places(
        &self,
        request: &Request,
        patterns: &Family,
        position: Option<&Matrix>,
    ) -> Result<(Vec<Scope>, bool)> {
        let sizes = &request.size;
        if let Some(cells) = &request.cells {
            if let Some(diagrams) = shapes::diagrams(cells) {
                let (is_fixed, copies) = (request.question == Ask::Fixed, request.copies);
                require!(
                    is_fixed,
                    Input,
                    "--cells {cells} names every such shape, which only fixed takes"
                );
                require!(
                    sizes.is_empty(),
                    Input,
                    "--cells {cells} is of every size, so it takes no --size"
                );
                require!(
                    copies != Some(Copies::Anywhere),
                    Input,
                    "with --cells {cells}, copies count inside"
                );
                return Ok((vec![Scope::Diagrams(diagrams)], false));
            }
            let shape = self.shape_for(patterns, cells, request.copies, sizes)?;
            position.map_or(Ok(()), |position| shape.require_holds(position))?;
            return Ok((vec![shape.into()], false));
        }
        require!(request.copies.is_none(), Input, "--copies needs --cells");
        if let Some(board) = position.map(Matrix::board) {
            patterns.require_dimension_of(board)?;
            require_only(board, "the position", sizes, patterns)?;
            return Ok((vec![board.into()], false));
        }
        if sizes.is_empty() {
            return Ok((vec![Scope::All], false));
        }
        let (mut places, mut is_range) = (Vec::new(), sizes.len() > 1);
        for size in sizes {
            if let Some(strips) = Strips::parse(size, patterns)? {
                places.extend(strips.all.into_iter().map(Scope::Strip));
                is_range |= strips.is_range;
            } else {
                let boards = Sizes::parse(size, patterns)?;
                places.extend(boards.boards.into_iter().map(Scope::from));
                is_range |= boards.is_range;
            }
            require!(
                places.len() <= MOST_PLACES,
                Limit,
                "the sizes name over {MOST_PLACES} boards"
            );
        }
        let alike = places.iter().map(Extent::of).all_equal();
        require!(alike, Input, "one range cannot hold both boards and strips");
        Ok((places, is_range))
    }

    /// The shape that `--cells` gives. It must agree with the patterns, and with any sizes.
    pub(crate) fn shape_for(
        &self,
        patterns: &Family,
        cells: &str,
        copies: Option<Copies>,
        sizes: &[String],
    ) -> Result<Shape> {
        let shape = self.read_shape(cells, copies.unwrap_or_default());
        let shape = shape.map_err(|error| error.within("--cells"))?;
        shape.require_dimension_of(patterns)?;
        require_only(shape.board(), "the shape", sizes, patterns).map(|()| shape)
    }
}

/// Requires that any sizes agree with the board that `owner` brings with it.
fn require_only(board: &Board, owner: &str, sizes: &[String], patterns: &Family) -> Result<()> {
    for size in sizes {
        let agrees = Sizes::parse(size, patterns)?.boards == [board.clone()];
        require!(agrees, Input, "{owner} is {board}, which --size {size} contradicts");
    }
    Ok(())
}

impl Request {
    pub(super) fn question_on(&self, place: Scope, position: Option<&Matrix>) -> Result<Question> {
        let (ask, extent) = (self.question, Extent::of(&place));
        let name = name_of(&ask);
        let is_one = matches!(extent, Extent::Board | Extent::Shape);
        require!(is_one || !self.list, Input, "--list needs a board, such as --size 6");
        let on = place.ground().cloned();
        let extreme = |objective| match on.clone().filter(|_| self.list) {
            Some(on) => Question::List(objective, on),
            None => Question::Extreme(objective, place.clone()),
        };
        Ok(match (ask, on.clone(), position) {
            (Ask::Ex, ..) => extreme(Objective::Ex),
            (Ask::Sat, ..) => extreme(Objective::Sat),
            (Ask::Ssat, ..) => extreme(Objective::Ssat),
            (Ask::Fixed, ..) => Question::Fixed(place),
            (Ask::Game, _, from) => {
                let (players, grundy) = (self.players.unwrap_or(2), self.grundy);
                require_answerable(&place, players, grundy)?;
                Question::Game { scope: place, players, from: from.cloned(), grundy }
            }
            _ if extent == Extent::Strip => {
                fail!(
                    Input,
                    "`{place}` has a free side, which only fixed, ex, sat, ssat and game take"
                )
            }
            (Ask::Spectrum, Some(on), _) => Question::Spectrum(on),
            (Ask::Spectrum, ..) => fail!(Input, "{name} needs a board: give --size or --cells"),
            (Ask::Growth, ..) => Question::Growth,
            (Ask::Bounded, ..) => Question::Bounded,
            (Ask::Inspect, Some(on), Some(matrix)) => Question::Inspect(on, matrix.clone()),
            (Ask::Inspect, ..) => fail!(Input, "{name} needs --matrix"),
        })
    }

    pub(super) fn method_on(&self, place: &Scope) -> Result<Method> {
        let (ask, method, extent) = (self.question, self.method, Extent::of(place));
        if self.unroll {
            require!(method == Method::Auto, Input, "--unroll cannot be used with --method");
            require!(
                place.ground().is_some(),
                Input,
                "--unroll needs a board: give --size or --from"
            );
            require!(!self.grundy, Input, "--unroll cannot be used with --grundy");
            return Ok(Method::Unrolled);
        }
        if self.players.is_some_and(|players| players != 2) {
            require!(method != Method::Pairing, Input, "pairings are for two players only");
            require!(method != Method::Strip, Input, "the method `strip` is for two players only");
        }
        let methods = ask.methods_on(extent);
        if method == Method::Auto || methods.contains(&method) {
            return Ok(method);
        }
        let misfit = match extent {
            _ if !ask.methods().contains(&method) => "is not for this question",
            Extent::All => "is for one board",
            Extent::Strip => "is not for a strip",
            Extent::Board => "is not for one board",
            Extent::Shape => "is for a full box, not for a shape",
            Extent::Diagrams => "is not for every shape",
        };
        let (name, wrong) = (name_of(&ask), name_of(&method));
        let right = methods.iter().map(|method| format!("`{}`", name_of(method))).join(" or ");
        fail!(Input, "`{wrong}` {misfit}; here, {name} needs the method {right}")
    }
}

impl Ask {
    /// The methods other than `auto` that it takes anywhere.
    pub(crate) fn methods(self) -> Vec<Method> {
        let extents = [Extent::Board, Extent::Shape, Extent::Strip, Extent::All];
        extents.into_iter().flat_map(|extent| self.methods_on(extent)).copied().collect()
    }

    fn methods_on(self, extent: Extent) -> &'static [Method] {
        use Method::*;
        match (self, extent) {
            (Self::Fixed, Extent::All) => &[Law, Structure, Theorem],
            (Self::Fixed, Extent::Shape) => &[Counter, Structure],
            (Self::Fixed, Extent::Strip) => &[Law, Structure, Strip, Theorem],
            (Self::Fixed, Extent::Board) => &[Theorem, Law, Counter, Structure],
            (_, Extent::Diagrams) => &[Structure],
            (Self::Game, Extent::All) => &[Parity, Pairing],
            (Self::Game, Extent::Shape) => &[Parity, Graph, Table],
            (Self::Game, Extent::Strip) => &[Strip],
            (Self::Game, _) => &[Parity, Pairing, Strip, Graph, Table],
            (Self::Bounded | Self::Growth | Self::Inspect, _) => &[],
            (_, Extent::All) => &[Law],
            (_, Extent::Shape) | (Self::Ssat, Extent::Board) => &[Solver],
            (Self::Spectrum, _) => &[Solver, Law],
            (_, Extent::Strip) => &[Strip],
            (Self::Sat, Extent::Board) => &[Solver, Strip, Law],
            (Self::Ex, Extent::Board) => &[Solver, Growing, Strip, Law],
        }
    }
}

impl Extent {
    fn of(scope: &Scope) -> Self {
        match scope {
            Scope::All => Self::All,
            Scope::Strip(_) => Self::Strip,
            Scope::Diagrams(_) => Self::Diagrams,
            Scope::One(Ground::Board(_)) => Self::Board,
            Scope::One(Ground::Shape(_)) => Self::Shape,
        }
    }
}
