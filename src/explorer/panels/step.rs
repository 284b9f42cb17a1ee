//! One step of a run as panels: the matrix, the plan and the errors always, and more where there is room.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use super::errors::ErrorsPanel;
use super::table::{TablePanel, Window};
use super::{figures, graph, history, steps};
use crate::explain::{MarkedTable, Scene, Walkthrough};
use crate::explorer::hits::Hits;
use crate::explorer::layout::{Panels, Wishes};
use crate::explorer::paint::{Painter, cells, inset, put_lines};
use crate::problem::{Method, Sides};

pub struct StepPanels<'a> {
    pub scene: &'a Scene<'a>,
    pub run: &'a Walkthrough,
    /// The cursor in the matrix, then in the plan.
    pub cursors: [Option<Sides<usize>>; 2],
    pub zoom: Option<usize>,
    pub presenting: bool,
    pub hides_future: bool,
    pub painter: &'a Painter,
}

impl StepPanels<'_> {
    pub fn draw(&self, body: Rect, windows: &mut [Window; 2], hits: &mut Hits, buffer: &mut Buffer) {
        let Self { scene, run, cursors, zoom, presenting, hides_future, painter } = *self;
        let (problem, method, history) = (run.problem(), run.method(), &run.history()[..=run.position()]);
        let (plan_margins, costs) = (scene.plan_margins(), MarkedTable::of_costs(problem));
        let panel =
            |table, margins, cursor| TablePanel { cursor, zoom, ..TablePanel::new(table, margins, problem, painter) };
        let mut matrix = panel(&scene.matrix, &scene.matrix.margins, cursors[0]);
        let mut plan = TablePanel { is_plan: true, ..panel(&scene.plan, &plan_margins, cursors[1]) };
        let costs = TablePanel { zoom: None, ..panel(&costs, &costs.margins, cursors[0]) };
        let is_crowded =
            matrix.whole_size().zip(plan.whole_size()).is_some_and(|(a, b)| a.width + b.width > body.width);
        (matrix.is_terse, plan.is_terse) = (is_crowded, is_crowded);

        let figure_lines =
            |width: u16| figures::lines(&scene.figures, history, method, width.saturating_sub(4), painter);
        let figures_height = match figure_lines(Panels::figures_width(body, presenting)).len() {
            lines if lines == 0 || presenting => 0,
            lines => cells(lines) + painter.frame_height(),
        };
        let wishes = Wishes {
            matrix: matrix.whole_size(),
            plan: plan.whole_size(),
            costs: costs.whole_size(),
            figures_height,
            rows: cells(scene.plan.size.rows),
            has_lines: method == Method::Hungarian,
            has_loops: method == Method::Simplex,
            graph_height: cells(scene.plan.size.rows.max(scene.plan.size.columns)) + painter.frame_height(),
            frame: painter.frame_height(),
            presenting,
        };
        let areas = Panels::new(body, &wishes);
        let shown = |area: Rect| Some(area).filter(|area| !area.is_empty());

        matrix.draw(areas.matrix, &mut windows[0], hits, buffer);
        if cursors[0].is_some() || cursors[1].is_none() {
            windows[1].first = windows[0].first;
        }
        plan.draw(areas.plan, &mut windows[1], hits, buffer);
        costs.draw(areas.costs, &mut Window::default(), hits, buffer);
        let log_scale = method == Method::Sinkhorn;
        ErrorsPanel {
            marginals: &scene.marginals,
            history,
            has_trend: areas.error_chart.is_empty(),
            log_scale,
            problem,
            painter,
        }
        .draw(areas.errors, buffer);
        if let Some(area) = shown(areas.figures) {
            let inner = inset(painter.panel("Figures", area, buffer));
            let lines = figure_lines(area.width);
            if lines.len() > inner.height.into() {
                painter.aside("n shows all", area, buffer);
            }
            put_lines(buffer, inner, lines);
        }
        if let Some(area) = shown(areas.steps) {
            steps::draw(
                if hides_future { history } else { run.history() },
                run.position(),
                method,
                painter,
                area,
                hits,
                buffer,
            );
        }
        if let Some(area) = shown(areas.graph) {
            graph::draw(scene, problem, method, painter, area, buffer);
        }
        if let Some(area) = shown(areas.error_chart) {
            history::draw_errors(history, method, painter, area, buffer);
        }
        if let Some(area) = shown(areas.objective_chart) {
            history::draw_objective(history, method, painter, area, buffer);
        }
    }
}
