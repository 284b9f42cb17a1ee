//! Changes that a user makes to a problem in place.
pub enum Edit {}
