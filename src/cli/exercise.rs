//! `couplet exercise`: a problem file for each student, a sheet and an answer key.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use super::method_args::{one_of, start_rules};
use super::problem_args::size;
use super::{Failure, Outcome, Status, note};
use crate::explain::{Settings, Walkthrough, words};
use crate::export::{self, Document, Format, Section, Table};
use crate::files::{WriteError, visible, write_atomically, write_output, write_problem};
use crate::problem::StartRule;
use crate::solve::{Progress, SolveError};
use crate::teach::exercise::{self, Exercise, Request, Task};

const FORMATS: [(&str, Format); 4] =
    [("markdown", Format::Markdown), ("latex", Format::Latex), ("beamer", Format::Beamer), ("text", Format::Text)];
const MOST_EXERCISES: u16 = 1000;
const SHEET: &str = "sheet";
const KEY: &str = "answers";
const TRANSPORT_FLAGS: [&str; 3] = ["pivots", "start", "degenerate"];

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The rows, and the columns if they differ
    #[arg(long, value_name = "N[xM]", value_parser = size)]
    size: (usize, usize),
    /// How many exercises
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..=i64::from(MOST_EXERCISES)))]
    count: u16,
    /// The same seed gives the same exercises
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,
    /// The folder to write to
    #[arg(short, long, value_name = "FOLDER")]
    output: PathBuf,
    /// The format of the sheet and the answer key
    #[arg(long, default_value = "markdown", ignore_case = true, value_parser = one_of(FORMATS))]
    format: Format,
    /// Replace a set that is already in the folder
    #[arg(long)]
    force: bool,
    /// How many optimal answers each has; for transport, 1 or 2
    #[arg(long, value_name = "K")]
    optima: Option<usize>,
    /// Ask for the largest total, not the smallest
    #[arg(long, alias = "maximise")]
    maximize: bool,
    /// How many cells may not be used
    #[arg(long, value_name = "K", default_value_t = 0)]
    barred: usize,
    /// How many adjustments the Hungarian method makes
    #[arg(long, value_name = "K", conflicts_with_all = TRANSPORT_FLAGS, help_heading = "Assignment problems")]
    adjustments: Option<usize>,
    /// Taking the fullest line first draws too many lines, however ties are broken
    #[arg(long, conflicts_with_all = TRANSPORT_FLAGS, help_heading = "Assignment problems")]
    trap: bool,
    /// How many pivots the simplex makes
    #[arg(long, value_name = "K", help_heading = "Transport problems")]
    pivots: Option<usize>,
    /// How the first plan is built [default: north-west]
    #[arg(long, value_name = "RULE", ignore_case = true, value_parser = start_rules(), help_heading = "Transport problems")]
    start: Option<StartRule>,
    /// The first plan is degenerate, which otherwise it never is
    #[arg(long, help_heading = "Transport problems")]
    degenerate: bool,
}

/// A file's name and content.
type File = (String, Vec<u8>);

pub fn run(args: Args) -> Outcome {
    let task = match args.pivots.is_some() || args.start.is_some() || args.degenerate {
        true => Task::Transport { start: args.start.unwrap_or_default(), is_degenerate: args.degenerate },
        false => Task::Assignment { is_trap: args.trap },
    };
    let Args { size: shape, optima, maximize, barred, format, .. } = args;
    let request = Request { shape, task, rounds: args.adjustments.or(args.pivots), optima, maximize, barred };
    let exercises = exercise::make(&request, args.count.into(), args.seed);
    let exercises = exercises.map_err(|error| Failure::Usage(error.to_string()))?;

    let mut files = Vec::new();
    for (number, Exercise { problem, .. }) in (1..).zip(&exercises) {
        files.push(file(format!("{number:02}.json"), |out| write_problem(out, problem))?);
    }
    let [sheet_name, key_name] = [SHEET, KEY].map(|stem| format!("{stem}.{}", format.extension()));
    let key = key(&request, &exercises, &Settings::default())?;
    files.push(file(sheet_name.clone(), |out| sheet(&request, &exercises).write(format, out))?);
    files.push(file(key_name.clone(), |out| key.write(format, out))?);
    write_set(&args.output, &files, args.force)?;

    let (made, folder) = (words::count(exercises.len(), "exercise"), args.output.to_string_lossy());
    write_output(None, |out| writeln!(out, "Wrote {made}, {sheet_name} and {key_name} to {}", visible(&folder)))?;
    Ok(Status::Done)
}

fn file(name: String, write: impl FnOnce(&mut Vec<u8>) -> io::Result<()>) -> io::Result<File> {
    let mut content = Vec::new();
    write(&mut content)?;
    Ok((name, content))
}

fn heading(exercise: &Exercise) -> String {
    exercise.problem.presentation().title.clone().unwrap_or_default()
}

fn sheet(request: &Request, exercises: &[Exercise]) -> Document {
    let section = |exercise: &Exercise| Section {
        heading: heading(exercise),
        tables: vec![Table::given(&exercise.problem)],
        ..Section::default()
    };
    let sections = exercises.iter().map(section).collect();
    Document { title: "Exercises".into(), notes: vec![request.instructions()], sections, ..Document::default() }
}

/// Each exercise's answer, and under it the steps.
fn key(request: &Request, exercises: &[Exercise], settings: &Settings) -> Result<Document, SolveError> {
    let mut sections = Vec::new();
    for exercise in exercises {
        let mut run = Walkthrough::open(&exercise.problem, request.method(), settings)?;
        let steps = export::steps(&mut run, &export::Options::default(), &Progress::default())?;
        let answer = steps.last().map(|step| step.text.as_str()).unwrap_or_default();
        let text = format!("{answer} It takes {}.", words::count(exercise.traits.rounds, request.round_noun()));
        sections.push(Section { heading: heading(exercise), text, ..Section::default() });
        sections.extend(steps.into_iter().map(|step| Section { is_minor: true, ..step }));
    }
    Ok(Document { title: "Answer key".into(), sections, ..Document::default() })
}

/// Files named like those of a set may be a teacher's own, or a set already handed out, so only `force` replaces
/// them. They then go first, so that not even a failure leaves a mix of two sets.
fn write_set(folder: &Path, files: &[File], force: bool) -> Result<(), Failure> {
    let failed = |path: &Path, cause| WriteError { path: path.to_owned(), cause };
    let others = other_set(folder, files).map_err(|cause| failed(folder, cause))?;
    if !others.is_empty() {
        let names = words::long_list(others.iter().cloned());
        if !force {
            let folder = folder.to_string_lossy();
            let way_out = "name another folder, or give --force to replace what is there";
            return Err(Failure::Usage(format!("{} holds {names}, not of this set; {way_out}", visible(&folder))));
        }
        for path in others.iter().map(|name| folder.join(name)) {
            fs::remove_file(&path).map_err(|cause| failed(&path, cause))?;
        }
        note(format_args!("removed the earlier {names}"));
    }
    Ok(files
        .iter()
        .try_for_each(|(name, content)| write_atomically(&folder.join(name), |out| out.write_all(content)))?)
}

/// Makes the folder if need be, and lists what it has that is named like a set's files but is not one of these.
fn other_set(folder: &Path, files: &[File]) -> io::Result<Vec<String>> {
    fs::create_dir_all(folder)?;
    let mut names = Vec::new();
    for entry in fs::read_dir(folder)? {
        let name = entry?.file_name().to_string_lossy().into_owned();
        let is_same =
            |(own, content): &File| *own == name && fs::read(folder.join(own)).is_ok_and(|old| old == *content);
        if is_named_like_a_set(&name) && !files.iter().any(is_same) {
            names.push(name);
        }
    }
    names.sort();
    Ok(names)
}

fn is_named_like_a_set(name: &str) -> bool {
    match name.to_lowercase().split_once('.') {
        Some((number, "json")) => {
            number.parse().is_ok_and(|own: u16| (1..=MOST_EXERCISES).contains(&own) && number == format!("{own:02}"))
        }
        Some((SHEET | KEY, extension)) => FORMATS.iter().any(|(_, format)| format.extension() == extension),
        _ => false,
    }
}
