//! The `frame` command.

use super::{Failure, Outcome};

#[derive(Debug, clap::Args)]
pub struct Args {}

pub fn run(_args: Args) -> Outcome {
    Err(Failure::Usage("frame is not built yet".into()))
}
