//! What the kernel's tests share.

#![allow(dead_code)] // Each group of tests uses its own part of this.

pub mod oracle;
