//! The passes of matrix scaling, shared by the Sinkhorn stepper and the fast solver.
