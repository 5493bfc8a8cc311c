//! Cube and conquer, on this machine's cores or in a job folder.

mod lookahead;
mod team;
mod worker;
