//! What is built on solutions: the epsilon sweep, interpolation, minibatches and other optima.

pub mod divergence;
pub mod interpolation;
pub mod minibatch;
pub mod optima;
pub mod sweep;
