//! Tests that drive the built program and the public library.

mod acceptance;
mod analyses;
mod entropic;
mod exact;
mod export;
mod input;
mod library;
mod program;
mod solve;
mod teach;
