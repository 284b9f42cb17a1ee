//! The one checker that every exact answer passes before it is called optimal.
