//! teach

pub mod exercise;
pub mod marking;
pub mod practice;
