//! The exact transport solver.
