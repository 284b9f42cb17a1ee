//! The Hungarian method, as the lecture draws it.
