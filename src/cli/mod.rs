//! Arguments to calls, and results to an exit status.

/// Runs the program on the process's arguments.
pub fn main() -> std::process::ExitCode {
    todo!()
}
