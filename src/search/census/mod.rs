//! Every pattern up to a shape, one for each symmetry class.
