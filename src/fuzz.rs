//! Entry points for the fuzzers under `fuzz/`. They exist only in a fuzzing build.
