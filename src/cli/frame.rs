//! `couplet frame`: one screen of the explorer, without a terminal.

use std::path::PathBuf;

use ratatui::layout::Size;

use super::explore::{self, Unsure};
use super::{Outcome, Status};
use crate::explorer::Depth;
use crate::export::screen;
use crate::files::{parse_size, write_output};

/// The most columns or rows that a screen may have.
const LARGEST_SCREEN: u16 = 1000;

#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
enum Format {
    Text,
    Ansi,
    Svg,
}

#[derive(Debug, clap::Args)]
#[group(id = "frame")]
pub struct Args {
    /// Columns x rows
    #[arg(long, value_name = "WxH", default_value = "80x24", value_parser = screen_size)]
    screen: Size,
    /// Plain text, text with colours, or a picture
    #[arg(long, default_value = "text", ignore_case = true)]
    format: Format,
    /// Write to a file
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    explore: explore::Args,
}

pub fn run(args: Args) -> Outcome {
    args.explore.problem.check_not_input(args.output.as_deref())?;
    let theme = args.explore.screen.theme((args.format != Format::Text).then_some(Depth::Full), false);
    let mut explorer = args.explore.explorer(theme, Unsure::Refuse)?;
    explorer.play_script(&args.explore.screen.keys, args.screen);
    let buffer = explorer.frame(args.screen);
    let picture = match args.format {
        Format::Text => screen::text(&buffer),
        Format::Ansi => screen::ansi(&buffer),
        Format::Svg => screen::svg(&buffer),
    };
    write_output(args.output.as_deref(), |out| out.write_all(picture.as_bytes()))?;
    Ok(Status::Done)
}

fn screen_size(text: &str) -> Result<Size, String> {
    let length = |length: usize| u16::try_from(length).ok().filter(|length| *length <= LARGEST_SCREEN);
    let size = parse_size(text)
        .filter(|_| text.parse::<usize>().is_err())
        .and_then(|(width, height)| Some(Size::new(length(width)?, length(height)?)));
    size.ok_or_else(|| format!("give columns x rows, such as 80x24, each from 1 to the limit of {LARGEST_SCREEN}"))
}
