//! Sinkhorn scaling, a half-step at a time.
