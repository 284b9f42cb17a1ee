//! The explorer: the program without a command.

use std::io::{self, IsTerminal, Read};
use std::path::Path;
use std::sync::Arc;

use super::plan::write_plan;
use super::{Failure, MethodArgs, Outcome, ProblemArgs, Status};
use crate::explain::{Settings, words};
use crate::explorer::{self, Depth, Explorer, Host, Opening, Palette, Script, Source, Subject, Theme};
use crate::export;
use crate::files::{Loaded, ReadError, check_plan_path};
use crate::problem::Method;
use crate::solve::{Options, Progress, Solution, SolveError, solve};
use crate::terminal;

/// What the explorer and `frame` both take.
#[derive(Debug, clap::Args)]
pub struct Args {
    #[command(flatten)]
    pub problem: ProblemArgs,
    #[command(flatten)]
    method: MethodArgs,
    #[command(flatten)]
    pub screen: ScreenArgs,
}

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Screen")]
pub struct ScreenArgs {
    /// Keys to press first, such as 'right*3 d' or 'tab end'
    #[arg(long, default_value = "", hide_default_value = true, allow_hyphen_values = true)]
    pub keys: Script,
    /// Open on a view
    #[arg(long, value_name = "NAME", value_parser = clap::builder::PossibleValuesParser::new(explorer::all_view_names()))]
    view: Option<String>,
    /// Hide each step and ask for it
    #[arg(long, alias = "practise")]
    practice: bool,
    /// A spacious, high-contrast layout for a projector
    #[arg(long)]
    present: bool,
    /// The colours [default: dark; light with --present or on a light terminal; mono under NO_COLOR]
    #[arg(long, ignore_case = true)]
    theme: Option<Palette>,
    /// Draw with ASCII characters only
    #[arg(long)]
    ascii: bool,
}

pub fn run(mut args: Args) -> Outcome {
    if !io::stdout().is_terminal() {
        return Err(Failure::Usage(
            "the explorer needs a terminal. Without one, use `couplet solve` for the answer, \
             `couplet frame` for one screen, or `couplet export` for every step"
                .to_owned(),
        ));
    }
    let depth = match supports_color::on(supports_color::Stream::Stdout) {
        Some(level) if level.has_16m => Some(Depth::Full),
        Some(level) if level.has_256 => Some(Depth::Indexed),
        level => level.map(|_| Depth::Basic),
    };
    if args.problem.file.is_none() && args.problem.flag_name().is_none() && !io::stdin().is_terminal() {
        args.problem.file = Some("-".into());
    }
    let explorer = args.explorer(args.screen.theme(depth, has_light_background()), Unsure::Ask)?;
    match terminal::run(explorer, args.screen.keys)? {
        0 => Ok(Status::Done),
        status => std::process::exit(status.into()),
    }
}

/// The explorer that these arguments open, with its `--keys` pressed, for benchmarks to drive.
pub fn explorer_for<'a>(arguments: impl IntoIterator<Item = &'a str>) -> Explorer {
    let args = <super::Arguments as clap::Parser>::parse_from(["couplet"].into_iter().chain(arguments)).explore;
    let mut explorer =
        args.explorer(args.screen.theme(Some(Depth::Full), false), Unsure::Refuse).expect("the problem opens");
    explorer.play_script(&args.screen.keys, (80, 24).into());
    explorer
}

fn solve_and_write_plan(subject: &Subject, path: &Path, progress: &Progress) -> Result<(), Box<dyn std::error::Error>> {
    check_plan_path(path, &subject.problem)?;
    let Settings { epsilon, tolerance, max_iterations, .. } = subject.settings;
    let options =
        Options { method: Some(subject.method), epsilon, tolerance, max_iterations, progress: progress.clone() };
    match solve(&subject.problem, &options)? {
        Solution::Infeasible(shortfall) => Err(words::shortfall(&subject.problem, &shortfall).into()),
        Solution::NotConverged(_) => Err("Sinkhorn did not converge, so there is no plan to write".into()),
        solution => Ok(write_plan(path, &subject.problem, &solution)?),
    }
}

/// Some terminals say "foreground;background" in `COLORFGBG`. Asking the terminal itself can take a second.
fn has_light_background() -> bool {
    std::env::var("COLORFGBG").is_ok_and(|colours| matches!(colours.rsplit(';').next(), Some("7" | "15")))
}

/// What to do with a file that can be read in two ways.
#[derive(PartialEq)]
pub enum Unsure {
    Ask,
    Refuse,
}

impl ScreenArgs {
    /// `depth` is `None` where there is no colour to be had.
    pub fn theme(&self, depth: Option<Depth>, is_light: bool) -> Theme {
        let is_colour_declined = std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
        let depth = depth.filter(|_| !is_colour_declined);
        let palette = if is_light || self.present { Palette::Light } else { Palette::Dark };
        Theme::new(self.theme.unwrap_or(palette), depth.unwrap_or(Depth::None), self.ascii)
    }
}

impl Args {
    pub fn explorer(&self, theme: Theme, unsure: Unsure) -> Result<Explorer, Failure> {
        self.problem.check_one_named()?;
        let options = self.problem.read_options();
        let opening = Opening {
            method: self.method.implied(),
            settings: self.method.settings(None),
            view: self.screen.view.clone(),
            practice: self.screen.practice,
        };
        let host = Host { folder: ".".into(), write_handout: export::write_handout, write_plan: solve_and_write_plan };
        let mut explorer = Explorer::new(host, theme, self.screen.present);
        let Some(source) = self.source()? else {
            explorer.open_later_with(options, opening);
            return Ok(explorer);
        };
        let read = match source.load(&options) {
            Err(error) if unsure == Unsure::Refuse || error.question().is_none() => return Err(error.into()),
            read => read,
        };
        read.iter().try_for_each(|loaded| self.check(loaded))?;
        explorer.open(source, options, read, opening);
        Ok(explorer)
    }

    fn source(&self) -> Result<Option<Source>, ReadError> {
        let problem = self.problem.clone();
        Ok(match &self.problem.file {
            // Kept whole, so that it can be read again once the user has said which way.
            Some(path) if path == Path::new("-") => {
                let mut bytes = Vec::new();
                io::stdin().read_to_end(&mut bytes)?;
                Some(Source::Bytes { name: "standard input".to_owned(), bytes: Arc::from(bytes) })
            }
            Some(path) => Some(Source::File(path.clone())),
            None => problem
                .flag_name()
                .map(|name| Source::Other { name, load: Arc::new(move |options| problem.load(options)) }),
        })
    }

    /// Refuses flags that ask for what this problem does not have.
    fn check(&self, Loaded { problem, .. }: &Loaded) -> Result<(), Failure> {
        if self.method.method == Some(Method::Hungarian) && !problem.has_equal_masses() {
            return Err(SolveError::UnequalMasses.into());
        }
        let views: Vec<&str> = explorer::view_names(problem).collect();
        match &self.screen.view {
            Some(view) if !views.contains(&view.as_str()) => {
                Err(Failure::Usage(format!("this problem has no view {view:?}; it has: {}", views.join(", "))))
            }
            _ => Ok(()),
        }
    }
}
