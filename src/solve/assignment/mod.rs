//! The fast assignment solver.
