//! entropic
