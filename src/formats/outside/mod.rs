//! Reading what outside programs write: DIMACS, models and DRAT.
