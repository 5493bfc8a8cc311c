//! Results from outside solvers: DRAT to LRAT, and importing.
