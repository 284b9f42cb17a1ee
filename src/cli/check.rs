//! `couplet check`: the slips in students' written working.

use std::path::{Path, PathBuf};

use serde_json::json;

use super::{Failure, Outcome, ProblemArgs, Status};
use crate::explain::words::count;
use crate::files::{ReadOptions, read_whole_text, visible, write_output};
use crate::problem::Problem;
use crate::teach::marking::{Marks, Slip, WorkingError, mark};

#[derive(Debug, clap::Args)]
#[command(override_usage = "couplet check [OPTIONS] <PROBLEM> <WORKING>...")]
pub struct Args {
    #[command(flatten)]
    problem: ProblemArgs,
    /// Text files, each of one student's Hungarian tables with blank lines between them
    #[arg(value_name = "WORKING", help_heading = None)]
    workings: Vec<PathBuf>,
    /// Print one JSON object a file
    #[arg(long, help_heading = None)]
    json: bool,
}

pub fn run(mut args: Args) -> Outcome {
    if args.problem.flag_name().is_some() {
        args.workings.splice(0..0, args.problem.file.take());
    }
    if args.workings.is_empty() {
        return Err(Failure::Usage("name a problem and then a working, as in: couplet check costs.csv ana.txt".into()));
    }
    let problem = args.problem.require()?.problem;
    if !problem.has_equal_masses() {
        return Err(Failure::Usage("check marks the Hungarian method, which needs equal supplies and demands".into()));
    }
    let given = args.problem.read_options();
    let options = ReadOptions { encoding: given.encoding, decimal: given.decimal, ..ReadOptions::default() };

    let (mut status, mut failures) = (Status::Done, Vec::new());
    for path in &args.workings {
        let (marked, name) = (mark_file(&problem, path, &options), path.to_string_lossy());
        let report = match &marked {
            _ if args.json => Some(json_line(&name, &marked)),
            Ok(marks) if args.workings.len() == 1 => Some(in_full(&visible(&name), marks)),
            Ok(marks) => Some(in_one_line(&visible(&name), marks)),
            Err(failure) => {
                (args.workings.len() > 1).then(|| format!("{} (not marked)", visible(&failure.to_string())))
            }
        };
        write_output(None, |out| report.iter().try_for_each(|report| writeln!(out, "{report}")))?;
        match marked {
            Ok(marks) if marks.slips.is_empty() => {}
            Ok(_) => status = Status::Slip,
            Err(failure) => failures.push(failure),
        }
    }
    failures.into_iter().max_by_key(Failure::exit_status).map_or(Ok(status), Err)
}

fn mark_file(problem: &Problem, path: &Path, options: &ReadOptions) -> Result<Marks, Failure> {
    let in_file = |error: WorkingError| Failure::Usage(format!("{}: {error}", visible(&path.to_string_lossy())));
    mark(problem, &read_whole_text(path, options)?, options).map_err(in_file)
}

fn json_line(name: &str, marked: &Result<Marks, Failure>) -> String {
    let slip = |Slip { table, place, kind, text }: &Slip| {
        let (row, column) = place.unzip();
        json!({"table": table, "row": row, "column": column, "kind": kind, "text": text})
    };
    let object = match marked {
        Ok(Marks { steps, slips, is_finished }) => json!({
            "file": name,
            "correct": slips.is_empty(),
            "finished": is_finished,
            "slips": slips.iter().map(slip).collect::<Vec<_>>(),
            "steps": steps,
        }),
        Err(failure) => {
            json!({"file": name, "correct": false, "finished": false, "slips": [], "error": failure.to_string()})
        }
    };
    object.to_string()
}

fn verdict(marks: &Marks) -> String {
    match (marks.slips.len(), marks.is_finished) {
        (0, true) => "correct and finished".to_owned(),
        (0, false) => "no slips, but not finished".to_owned(),
        (slips, true) => format!("{}, finished", count(slips, "slip")),
        (slips, false) => format!("{}, not finished", count(slips, "slip")),
    }
}

fn in_one_line(name: &str, marks: &Marks) -> String {
    let slips = marks.slips.iter().map(|slip| format!(" Table {}: {}", slip.table + 1, visible(&slip.text)));
    format!("{name}: {}.{}", verdict(marks), slips.collect::<String>())
}

fn in_full(name: &str, marks: &Marks) -> String {
    let mut lines = vec![format!("{name}: {}.", verdict(marks))];
    for (table, step) in marks.steps.iter().enumerate() {
        lines.push(format!("  Table {}: {step}", table + 1));
        let slips = marks.slips.iter().filter(|slip| slip.table == table);
        lines.extend(slips.map(|slip| format!("    {}", visible(&slip.text))));
    }
    lines.join("\n")
}
