//! Marking a student's written working.
