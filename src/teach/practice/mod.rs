//! Practice: asking for the next move, and judging the answer.
