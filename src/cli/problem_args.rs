//! The arguments that name a problem and say how to read it.

use std::io::IsTerminal;
use std::path::{Path, PathBuf};

use clap::builder::{PossibleValue, TypedValueParser};
use encoding_rs::Encoding;

use super::method_args::{one_of, positive};
use super::{Failure, note};
use crate::files::samples::{self, Sample};
use crate::files::{self, DecimalMark, Loaded, MeasureFiles, ReadError, ReadOptions};
use crate::problem::Sides;
use crate::problem::generate::{Kind, generate};

#[derive(Clone, Debug, Default, clap::Args)]
#[command(next_help_heading = "Problem")]
pub struct ProblemArgs {
    /// A table (text, .xlsx, .ods or .npy) or a .json problem file; - reads standard input
    pub file: Option<PathBuf>,
    /// A built-in problem
    #[arg(long, value_name = "NAME", ignore_case = true, value_parser = sample_names(), conflicts_with_all = ["generate", "source"])]
    sample: Option<usize>,
    /// A seeded random problem
    #[arg(long, value_name = "KIND", ignore_case = true, value_parser = generators(), conflicts_with = "source")]
    generate: Option<Kind>,
    /// With --generate: the rows, and the columns if they differ
    #[arg(long, value_name = "N[xM]", value_parser = size, requires = "generate")]
    size: Option<(usize, usize)>,
    /// With --generate: the seed [default: 0]
    #[arg(long, value_name = "S", requires = "generate")]
    seed: Option<u64>,
    /// The measure to move: one point a row with an optional "weight" column, or a PNG or PGM image
    #[arg(long, value_name = "FILE", requires = "target")]
    source: Option<PathBuf>,
    /// The measure to move it to
    #[arg(long, value_name = "FILE", requires = "source")]
    target: Option<PathBuf>,
    /// The cost between points is |x - y|^P [default: 2]
    #[arg(long, value_name = "P", value_parser = positive, allow_hyphen_values = true)]
    power: Option<f64>,
    /// Read --source and --target as tables of masses at the points (row, column)
    #[arg(long, requires = "source")]
    grid: bool,
    /// The rows' masses, matched by label if they have labels
    #[arg(long, value_name = "FILE")]
    supply: Option<PathBuf>,
    /// The columns' masses, matched by label if they have labels
    #[arg(long, value_name = "FILE")]
    demand: Option<PathBuf>,
    /// Seek the largest total, not the smallest
    #[arg(long, alias = "maximise")]
    maximize: bool,
    /// Scale each side's masses to total 1
    #[arg(long, alias = "normalise")]
    normalize: bool,
    #[command(flatten)]
    reading: ReadingArgs,
}

#[derive(Clone, Debug, Default, clap::Args)]
#[command(next_help_heading = "Reading")]
struct ReadingArgs {
    /// The first row is labels
    #[arg(long, overrides_with = "no_header")]
    header: bool,
    /// The first row is data
    #[arg(long)]
    no_header: bool,
    /// The first column is labels
    #[arg(long, overrides_with = "no_row_labels")]
    row_labels: bool,
    /// The first column is data
    #[arg(long)]
    no_row_labels: bool,
    /// A last row or column with a name such as "Plant capacity" holds masses
    #[arg(long, overrides_with = "no_masses")]
    masses: bool,
    /// Names such as "Supply chain" are ordinary labels
    #[arg(long)]
    no_masses: bool,
    /// One more text or number that forbids a cell; '' is an empty cell
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    forbidden: Vec<String>,
    /// The mark before a number's decimals [default: told from the numbers]
    #[arg(long, value_name = "MARK", value_parser = one_of([DecimalMark::Point, DecimalMark::Comma].map(|mark| (mark.name(), mark))))]
    decimal: Option<DecimalMark>,
    /// The spreadsheet's sheet, by name or number [default: the first with a table]
    #[arg(long, value_name = "NAME")]
    sheet: Option<String>,
    /// The text's encoding, such as windows-1252 [default: UTF-8, or what a byte-order mark says]
    #[arg(long, value_name = "NAME", value_parser = encoding)]
    encoding: Option<&'static Encoding>,
}

impl ProblemArgs {
    /// How to read this problem.
    pub fn read_options(&self) -> ReadOptions {
        let ReadingArgs {
            header,
            no_header,
            row_labels,
            no_row_labels,
            masses,
            no_masses,
            forbidden,
            decimal,
            sheet,
            encoding,
        } = self.reading.clone();
        ReadOptions {
            header: (header || no_header).then_some(header),
            row_labels: (row_labels || no_row_labels).then_some(row_labels),
            masses: (masses || no_masses).then_some(masses),
            decimal,
            forbidden,
            sheet,
            encoding,
            mass_files: Sides { rows: self.supply.clone(), columns: self.demand.clone() },
            power: self.power,
            maximize: self.maximize,
            normalize: self.normalize,
        }
    }

    /// What to call the problem in a title.
    pub fn name(&self) -> String {
        let file = self.file.as_deref().filter(|path| *path != Path::new("-")).map(short);
        self.flag_name().or(file).unwrap_or_else(|| "standard input".to_owned())
    }

    /// What to call the problem, if a flag names it: `--sample`, `--generate` or `--source`.
    pub fn flag_name(&self) -> Option<String> {
        let pair = self.measure_paths().map(|paths| format!("{} to {}", short(paths.rows), short(paths.columns)));
        self.sample().map(|sample| sample.name).or(self.generate.map(Kind::name)).map(str::to_owned).or(pair)
    }

    /// Refuses a file beside a flag that names another problem. Clap cannot, since `check` has other uses for a file.
    pub fn check_one_named(&self) -> Result<(), Failure> {
        match (&self.file, self.flag_name()) {
            (Some(file), Some(name)) => {
                Err(Failure::Usage(format!("two problems are named: {} and {name}", file.display())))
            }
            _ => Ok(()),
        }
    }

    /// Refuses to write over a file that the problem is read from, under whatever name.
    pub fn check_not_input(&self, output: Option<&Path>) -> Result<(), Failure> {
        let resolved = |path: &Path| path.canonicalize().ok().filter(|file| file.is_file() && path != Path::new("-"));
        let Some((output, file)) = output.and_then(|output| Some((output, resolved(output)?))) else { return Ok(()) };
        let inputs = [&self.file, &self.source, &self.target, &self.supply, &self.demand];
        match inputs.into_iter().flatten().any(|input| resolved(input).as_ref() == Some(&file)) {
            true => Err(Failure::Usage(format!("{} is an input; write to another file", output.display()))),
            false => Ok(()),
        }
    }

    /// Reads the problem, from standard input if none is named.
    pub fn load(&self, options: &ReadOptions) -> Result<Loaded, ReadError> {
        if let Some(sample) = self.sample() {
            files::read_sample(sample, options)
        } else if let Some(kind) = self.generate {
            let (rows, columns) = self.size.unwrap_or(kind.default_size());
            files::adopt(generate(kind, rows, columns, self.seed.unwrap_or(0))?, options)
        } else if let Some(paths) = self.measure_paths() {
            files::read_measures(MeasureFiles { paths, is_grid: self.grid }, options)
        } else {
            files::read_path(self.file.as_deref().unwrap_or(Path::new("-")), options)
        }
    }

    /// The problem that a command needs. Says on standard error how a file was read, if there was any choice.
    pub fn require(&self) -> Result<Loaded, Failure> {
        self.check_one_named()?;
        if self.file.is_none() && self.flag_name().is_none() && std::io::stdin().is_terminal() {
            let ways = "a file, - for standard input, --sample, --generate, or --source and --target";
            return Err(Failure::Usage(format!("name a problem: {ways}")));
        }
        let loaded = self.load(&self.read_options())?;
        if loaded.was_inferred || self.supply.is_some() || self.demand.is_some() {
            note(format_args!("read as {}", loaded.reading));
        }
        Ok(loaded)
    }

    fn sample(&self) -> Option<&'static Sample> {
        self.sample.map(|index| &samples::ALL[index])
    }

    fn measure_paths(&self) -> Option<Sides<&Path>> {
        Some(Sides { rows: self.source.as_deref()?, columns: self.target.as_deref()? })
    }
}

pub fn generators() -> impl TypedValueParser<Value = Kind> {
    one_of(Kind::ALL.map(|kind| (PossibleValue::new(kind.name()).help(kind.about()), kind)))
}

/// Parses `N` or `NxM`.
pub fn size(text: &str) -> Result<(usize, usize), &'static str> {
    files::parse_size(text).ok_or("give a whole number from 1, or rows x columns such as 3x4, within the size limit")
}

fn short(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned()
}

fn sample_names() -> impl TypedValueParser<Value = usize> {
    one_of(samples::ALL.iter().map(|sample| PossibleValue::new(sample.name).help(sample.about)).zip(0..))
}

fn encoding(name: &str) -> Result<&'static Encoding, &'static str> {
    let known = |name: &str| Encoding::for_label_no_replacement(name.as_bytes());
    known(name)
        .or_else(|| known(&name.replace('-', "")))
        .ok_or("name an encoding, such as windows-1252, shift_jis or utf-16le")
}
