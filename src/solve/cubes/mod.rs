//! Cube and conquer, on this machine's cores or in a job folder.

pub(crate) mod collect;
mod command;
mod cover;
pub(crate) mod growing;
pub(crate) mod job;
mod lookahead;
pub(crate) mod plan;
mod results;
pub(crate) mod scripts;
mod team;
pub(crate) mod work;
mod worker;

#[cfg(test)]
mod tests;
