//! optima
