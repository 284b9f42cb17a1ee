//! The explorer: the program without a command.

use super::{Failure, Outcome};

#[derive(Debug, clap::Args)]
pub struct Args {}

pub fn run(_args: Args) -> Outcome {
    Err(Failure::Usage("explore is not built yet".into()))
}
