//! The converged entropic plan as epsilon falls, beside the exact plan.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};

use super::{Caption, Stage, Track, View, ViewKind};
use crate::analysis::AnalysisError;
use crate::analysis::sweep::{Sweep, sweep};
use crate::explain::{Cell, Entry, Heat, Mark, MarkedTable, apart_from, significant, words};
use crate::explorer::paint::{Painter, cells, inset};
use crate::explorer::panels::table;
use crate::explorer::plot::{Extent, Plot};
use crate::explorer::theme::Role;
use crate::problem::{Problem, Side};
use crate::solve::{Entropic, Optimum, Progress};

pub const KIND: ViewKind = ViewKind { name: "sweep", applies: Problem::has_table, prepare };

/// The charts go under the plans if this many rows are left for them, and otherwise beside them.
const LEAST_CHART_HEIGHT: u16 = 6;
/// A cell with no more than this share of its row's mass is shown as empty.
const FAINTEST: f64 = 1e-4;

fn prepare(problem: &Problem, progress: &Progress) -> Result<Box<dyn View>, AnalysisError> {
    Ok(Box::new(sweep(problem, progress)?.ok_or(AnalysisError::Infeasible)?))
}

impl View for Sweep {
    fn track(&self) -> Option<Track> {
        Some(Track { last: self.stages.len() - 1, pace: 3.0 })
    }

    fn draw(&self, stage: &Stage<'_>, area: Rect, buffer: &mut Buffer) -> Caption {
        let (painter, problem, current) = (stage.painter, stage.problem, &self.stages[stage.position]);
        let [entropic, exact, cost, entropy] = places(problem, painter, area);
        for (plan, place) in [(entropic_plan(problem, current), entropic), (exact_plan(problem, &self.optimum), exact)]
        {
            table::draw_plan(&plan, problem, painter, place, buffer);
        }
        let optimum = self.optimum.cost.to_f64();
        let inside = painter.panel(&format!("Cost {}", significant(current.cost, 5)), cost, buffer);
        painter.aside("┄ optimum", cost, buffer);
        draw_figure(self, stage, |stage| stage.cost, Some(optimum), inset(inside), buffer);
        let inside = painter.panel(&format!("Entropy {}", significant(current.entropy, 4)), entropy, buffer);
        painter.aside("ε falls →", entropy, buffer);
        draw_figure(self, stage, |stage| stage.entropy, None, inset(inside), buffer);
        caption(self, stage.position)
    }
}

/// The places of the two plans and the two charts.
fn places(problem: &Problem, painter: &Painter, area: Rect) -> [Rect; 4] {
    let (halves, table_height) =
        ([Constraint::Fill(1); 2], cells(problem.count(Side::Rows)) + 1 + painter.frame_height());
    let (outer, charts_inner) = if table_height + LEAST_CHART_HEIGHT <= area.height {
        let plans_height = table_height.max((area.height / 2).min(2 * table_height));
        (Layout::vertical([Constraint::Length(plans_height), Constraint::Fill(1)]), Layout::horizontal(halves))
    } else {
        (Layout::horizontal([Constraint::Fill(2), Constraint::Fill(1)]), Layout::vertical(halves))
    };
    let [plans, charts] = area.layout(&outer);
    let ([entropic, exact], [cost, entropy]) =
        (plans.layout(&Layout::horizontal(halves)), charts.layout(&charts_inner));
    [entropic, exact, cost, entropy]
}

fn entropic_plan<'a>(problem: &'a Problem, stage: &'a Entropic) -> MarkedTable<'a> {
    let cell = |row: usize, column: usize| match stage.plan_row(row)[column] {
        _ if problem.cost(row, column).is_none() => Cell::plain(Entry::Forbidden),
        mass if mass <= FAINTEST * problem.masses(Side::Rows)[row] => Cell::new(Entry::Blank, Mark::Spent),
        mass => Cell::plain(Entry::Rough(mass)),
    };
    let heat = Heat::Rows(Box::new(|row, masses| masses.copy_from_slice(&stage.plan_row(row))));
    MarkedTable::new(format!("Plan at ε = {}", significant(stage.epsilon, 3)), problem.shape(), cell, heat)
}

fn exact_plan<'a>(problem: &'a Problem, Optimum { plan, .. }: &'a Optimum) -> MarkedTable<'a> {
    let cell = |row, column| match plan.binary_search_by_key(&(row, column), |sent| (sent.row, sent.column)) {
        Ok(index) => Cell::new(plan[index].mass.clone(), Mark::Chosen),
        Err(_) if problem.cost(row, column).is_none() => Cell::plain(Entry::Forbidden),
        Err(_) => Cell::new(Entry::Blank, Mark::Spent),
    };
    let heat = Heat::Sparse(plan.iter().map(|sent| (sent.row, sent.column, sent.mass.to_f64())).collect());
    MarkedTable::new("Exact plan", problem.shape(), cell, heat)
}

/// One figure of every stage, against epsilon on a falling logarithmic scale.
fn draw_figure(
    sweep: &Sweep,
    stage: &Stage<'_>,
    figure: fn(&Entropic) -> f64,
    limit: Option<f64>,
    area: Rect,
    buffer: &mut Buffer,
) {
    let points = Vec::from_iter(sweep.stages.iter().map(|stage| [-stage.epsilon.log10(), figure(stage)]));
    let across = Extent::of(points.iter().map(|point| point[0]));
    let up = Extent::of(points.iter().map(|point| point[1]).chain(limit));
    let powers_of_ten = across.low.ceil() as i32..=across.high.floor() as i32;
    let ticks = Vec::from_iter(powers_of_ten.map(|power| (f64::from(power), significant(10f64.powi(-power), 1))));
    let mut plot = Plot::with_axes(stage.painter, area, [across, up], &ticks, buffer);
    if let Some(limit) = limit {
        plot.dotted([across.low, limit], [across.high, limit], 3, Role::Good);
    }
    plot.curve(&points[stage.position..], Role::Border);
    plot.curve(&points[..=stage.position], Role::Accent);
    plot.mark(points[stage.position], '◆', Role::Key);
    plot.render(stage.painter, buffer);
}

fn caption(sweep: &Sweep, position: usize) -> Caption {
    let (stage, optimum) = (&sweep.stages[position], sweep.optimum.cost.to_f64());
    let lesson = match position {
        _ if position + 1 == sweep.stages.len() => {
            "As ε → 0 the plan tends to the optimal plan of highest entropy. Where several plans are optimal that is \
             a blend of them, and the exact plan shown is just one."
        }
        0 => "At a large ε entropy outweighs cost, so each row spreads its mass over the columns that it may use.",
        _ => {
            "Each fall in ε trades entropy for a better cost, and mass drains from the cells that no optimal plan uses."
        }
    };
    let text = format!(
        "The converged plan costs {}, which is {} from the optimum of {}, and has entropy {}. {lesson}",
        if stage.cost == optimum { significant(optimum, 6) } else { apart_from(stage.cost, optimum) },
        significant((stage.cost - optimum).abs(), 2),
        words::number(&sweep.optimum.cost),
        significant(stage.entropy, 4),
    );
    Caption { title: format!("ε = {}", significant(stage.epsilon, 3)), text }
}
