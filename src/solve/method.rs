//! The kinds of evidence that a search can be told to look for.

/// The kind of evidence to look for. Each question takes some of these.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
#[non_exhaustive]
pub enum Method {
    /// Whichever of the others is quickest
    #[default]
    Auto,
    /// SAT proofs, which outside checkers can read
    Solver,
    /// The checker lists the heavy avoiders, a line at a time
    Growing,
    /// The checker works out every length of the board's longest side
    Strip,
    /// A counting law, proved for every board
    Theorem,
    /// A counting law; for fixed count with a size, proved on that board
    Law,
    /// Fixed count from the pattern's blocks, or a counterexample from a part of it
    Structure,
    /// Count the ones: no avoider is heavier, and no maximal matrix is lighter
    Counter,
    /// Every game ends with the same player
    Parity,
    /// An opening, then every move answered by its partner
    Pairing,
    /// A strategy graph that answers every move
    Graph,
    /// The checker works out every position; for up to 36 cells
    Table,
    /// One formula and its proof, which outside checkers can read
    #[value(skip)]
    Unrolled,
}
