//! Phrases that several explanations and reports share.
