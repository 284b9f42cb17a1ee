//! The `exercise` command.

use super::{Failure, Outcome};

#[derive(Debug, clap::Args)]
pub struct Args {}

pub fn run(_args: Args) -> Outcome {
    Err(Failure::Usage("exercise is not built yet".into()))
}
