//! Bytes to a problem and back, and the built-in samples.
