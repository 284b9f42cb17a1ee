//! A walk-through as a document, and a screen as a picture.

pub mod screen;
