//! The report for programs: one object, a key to a line, with long lists streamed.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::json;

use super::Report;
use crate::explain::words;
use crate::export::Ending;
use crate::files::{write_json_list, write_json_number};
use crate::problem::{Problem, Side, Value};
use crate::solve::{Entropic, Optimum, Shipment, Shortfall, Solution};

pub(super) fn write(out: &mut dyn Write, report: &Report) -> io::Result<()> {
    let Report { loaded, method, solution, divergence, sections, timings } = report;
    let problem = &loaded.problem;
    let status = Ending::from(solution).name();
    write!(out, "{{\n  \"status\": \"{status}\"")?;
    let mut object = Object(out);
    object.field("method", method.name())?;
    object.field("shape", problem.shape())?;
    object.field("reading", &loaded.reading)?;
    object.field("maximize", problem.maximizes())?;
    for side in Side::BOTH {
        if let Some(labels) = problem.given_labels(side) {
            object.field(side.pick("rows", "columns"), labels)?;
        }
    }
    if let Some(surplus) = problem.surplus() {
        object.field("surplus", json!({"side": surplus.side.mass_noun(), "amount": surplus.amount.to_f64()}))?;
    }
    match solution {
        Solution::Optimal(optimum) => object.optimum(problem, optimum)?,
        Solution::Converged(entropic) | Solution::NotConverged(entropic) => object.entropic(entropic)?,
        Solution::Infeasible(shortfall) => object.shortfall(problem, shortfall)?,
    }
    divergence.iter().try_for_each(|divergence| object.field("sinkhorn_divergence", divergence))?;
    for section in sections {
        object.field(section.key, &section.json)?;
    }
    if let Some(timings) = timings {
        object.field("timings", json!({"read": timings.read.as_secs_f64(), "solve": timings.solve.as_secs_f64()}))?;
    }
    out.write_all(b"\n}\n")
}

/// An object whose first key is already written.
struct Object<'a>(&'a mut dyn Write);

impl Object<'_> {
    fn key(&mut self, key: &str) -> io::Result<&mut dyn Write> {
        write!(self.0, ",\n  \"{key}\": ")?;
        Ok(self.0)
    }

    fn field(&mut self, key: &str, value: impl Serialize) -> io::Result<()> {
        Ok(serde_json::to_writer(self.key(key)?, &value)?)
    }

    fn optimum(&mut self, problem: &Problem, optimum: &Optimum) -> io::Result<()> {
        write_json_number(self.key("cost")?, &optimum.cost)?;
        if let Some(distance) = optimum.wasserstein {
            self.field("wasserstein", distance)?;
        }
        self.plan_and_potentials("", optimum, write_json_number)?;
        if problem.is_exact() {
            fraction(self.key("exact_cost")?, &optimum.cost)?;
            self.plan_and_potentials("exact_", optimum, fraction)?;
        }
        Ok(())
    }

    fn plan_and_potentials(
        &mut self,
        prefix: &str,
        optimum: &Optimum,
        write_value: fn(&mut dyn Write, &Value) -> io::Result<()>,
    ) -> io::Result<()> {
        write_json_list(self.key(&format!("{prefix}plan"))?, &optimum.plan, |out, Shipment { row, column, mass }| {
            write!(out, "[{row}, {column}, ")?;
            write_value(out, mass)?;
            out.write_all(b"]")
        })?;
        Side::BOTH.into_iter().try_for_each(|side| {
            let out = self.key(&format!("{prefix}{}_potentials", side.noun()))?;
            write_json_list(out, &optimum.potentials[side], write_value)
        })
    }

    fn entropic(&mut self, entropic: &Entropic) -> io::Result<()> {
        self.field("cost", entropic.cost)?;
        self.field("epsilon", entropic.epsilon)?;
        self.field("objective", entropic.objective)?;
        self.field("entropy", entropic.entropy)?;
        self.field("kl_objective", entropic.kl_objective)?;
        self.field("marginal_error", entropic.marginal_error)?;
        self.field("iterations", entropic.iterations)?;
        self.field("row_potentials", &entropic.potentials.rows)?;
        self.field("column_potentials", &entropic.potentials.columns)
    }

    fn shortfall(&mut self, problem: &Problem, shortfall: &Shortfall) -> io::Result<()> {
        self.field("reason", words::shortfall(problem, shortfall))?;
        let Shortfall { side, stuck, reached, needed, available } = shortfall;
        let (side, needed, available) = (side.pick("rows", "columns"), needed.to_f64(), available.to_f64());
        let shortfall =
            json!({"side": side, "stuck": stuck, "reached": reached, "needed": needed, "available": available});
        self.field("shortfall", shortfall)
    }
}

fn fraction(out: &mut dyn Write, value: &Value) -> io::Result<()> {
    write!(out, "\"{value}\"")
}
