//! The parts of the screen, one a file.

mod chart;
pub mod dialogs;
mod errors;
mod figures;
pub mod footer;
mod graph;
pub mod header;
pub mod help;
mod history;
pub mod narration;
pub mod picker;
pub mod step;
mod steps;
pub mod table;
pub mod timeline;
