//! Tests that drive the built program and the public library.

mod acceptance;
mod analyses;
mod entropic;
mod exact;
mod export;
mod input;
mod layers;
mod library;
#[cfg(unix)]
mod manual;
mod program;
mod samples;
mod screen;
mod solve;
mod teach;
#[cfg(unix)]
mod terminal;
mod views;
