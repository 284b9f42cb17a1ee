//! Seeded generators of problems.
