//! The options that choose and tune a method.

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

use crate::explain::Settings;
use crate::problem::{Method, Problem, StartRule};
use crate::solve::Options;

#[derive(Clone, Debug, Default, clap::Args)]
#[command(next_help_heading = "Method")]
pub struct MethodArgs {
    /// The method to run [default: hungarian for equal masses, simplex for others, sinkhorn with --epsilon]
    #[arg(long, ignore_case = true, value_parser = one_of(Method::ALL.map(|method| (method.name(), method))))]
    pub method: Option<Method>,
    /// Sinkhorn's regularisation, in the units of the costs [default: chosen from their spread]
    #[arg(long, alias = "eps", value_name = "E", value_parser = positive, allow_hyphen_values = true)]
    pub epsilon: Option<f64>,
    /// The marginal error at which Sinkhorn stops [default: 1e-9]
    #[arg(long, value_name = "T", value_parser = positive, allow_hyphen_values = true)]
    pub tolerance: Option<f64>,
    /// The most iterations that Sinkhorn may take [default: 10000 when stepping, 200000 when solving]
    #[arg(long, value_name = "N")]
    pub max_iterations: Option<usize>,
    /// Hungarian steps: subtract the column minima before the row minima
    #[arg(long)]
    pub columns_first: bool,
    /// Simplex steps: how the first plan is built [default: north-west]
    #[arg(long, value_name = "RULE", ignore_case = true, value_parser = start_rules())]
    pub start: Option<StartRule>,
}

impl MethodArgs {
    /// The method that the flags name or imply.
    pub fn implied(&self) -> Option<Method> {
        self.method.or(self.epsilon.map(|_| Method::Sinkhorn)).or(self.start.map(|_| Method::Simplex))
    }

    /// Says so if a flag is given that only Sinkhorn heeds, and `method` is another.
    pub fn note_unheeded(&self, method: Method) {
        let tunes_sinkhorn = self.epsilon.is_some() || self.tolerance.is_some() || self.max_iterations.is_some();
        if tunes_sinkhorn && method != Method::Sinkhorn {
            super::note("Sinkhorn's options have no effect on an exact method");
        }
    }

    /// The method to step through: the flags', else the problem file's, else the default.
    pub fn method(&self, problem: &Problem) -> Method {
        self.implied().unwrap_or_else(|| Method::opening_for(problem))
    }

    /// The settings to step with. Without `--epsilon`, the problem file's applies.
    pub fn settings(&self, problem: Option<&Problem>) -> Settings {
        Settings {
            columns_first: self.columns_first,
            start: self.start,
            epsilon: self.epsilon.or(problem.and_then(|problem| problem.presentation().epsilon)),
            tolerance: self.tolerance,
            max_iterations: self.max_iterations,
        }
    }

    /// The options to solve with. Only the flags choose the method: a file's way of showing a problem
    /// must not turn an exact answer into a regularised one.
    pub fn options(&self, problem: &Problem) -> Options {
        let Settings { epsilon, tolerance, max_iterations, .. } = self.settings(Some(problem));
        let method = self.method.unwrap_or_else(|| Method::default_for(problem, self.epsilon));
        Options { method: Some(method), epsilon, tolerance, max_iterations, ..Options::default() }
    }
}

pub fn start_rules() -> impl TypedValueParser<Value = StartRule> {
    one_of(StartRule::ALL.map(|rule| (rule.name(), rule)))
}

/// Parses one of some named values, which help and completions then list.
pub fn one_of<T: Clone + Send + Sync + 'static>(
    choices: impl IntoIterator<Item = (impl Into<PossibleValue>, T)>,
) -> impl TypedValueParser<Value = T> {
    let choices: Vec<_> = choices.into_iter().map(|(name, choice)| (name.into(), choice)).collect();
    PossibleValuesParser::new(choices.iter().map(|(name, _)| name.clone()).collect::<Vec<PossibleValue>>()).map(
        move |typed| {
            let choice = choices.iter().find(|(name, _)| name.matches(&typed, true));
            choice.expect("clap admits only the names").1.clone()
        },
    )
}

/// Parses a number above zero, which may be a fraction.
pub fn positive(text: &str) -> Result<f64, &'static str> {
    let number = crate::files::parse_number(text).ok().map(|number| number.to_f64());
    number.filter(|number| *number > 0.0).ok_or("it must be a positive number")
}
