//! Loops over whole rows, in the widest vector instructions that the machine has.

pub mod level;
pub mod pricing;
pub mod scaling;
pub mod scan;
