//! Searching rows for cells that should enter a basis.
