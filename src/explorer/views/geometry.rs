//! Both measures, and the links of the running method's current plan.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::Line;

use super::ground::{Ground, LEGEND, ROLES, Shape};
use super::links::{Link, Survey};
use super::sketch::{self, Labels};
use super::{Caption, Stage, Track, View, ViewKind, distance_name, figure_line};
use crate::analysis::AnalysisError;
use crate::analysis::monge::Splitting;
use crate::explain::{Entry, Scene, significant};
use crate::explorer::paint::{inset, put_lines};
use crate::explorer::theme::Role;
use crate::problem::{Problem, Side};
use crate::solve::Progress;
use crate::step::StepKind;

pub const KIND: ViewKind =
    ViewKind { name: "geometry", applies: |problem| problem.geometry().is_some() && problem.has_table(), prepare };

const FIGURES_WIDTH: u16 = 24;

struct Geometry(Ground);

fn prepare(problem: &Problem, progress: &Progress) -> Result<Box<dyn View>, AnalysisError> {
    Ok(Box::new(Geometry(Ground::of(problem, progress)?)))
}

impl View for Geometry {
    fn track(&self) -> Option<Track> {
        None
    }

    fn draw(&self, stage: &Stage<'_>, area: Rect, buffer: &mut Buffer) -> Caption {
        let (Geometry(ground), painter) = (self, stage.painter);
        let scene = stage.scene.expect("a view without a track is drawn only at a step");
        let survey = Survey::of(stage.problem, &scene.plan.heat);
        let main = match &ground.shape {
            Shape::Image(pictures) => {
                let [source, main, target] = area.layout(&Layout::horizontal([13, 14, 13].map(Constraint::Fill)));
                for (side, place) in [(Side::Rows, source), (Side::Columns, target)] {
                    let inside = painter.panel(side.pick("Source", "Target"), place, buffer);
                    pictures[side].draw_picture(pictures[side].peak(), painter, inside, buffer);
                }
                main
            }
            _ => {
                let width = if area.width >= 3 * FIGURES_WIDTH { FIGURES_WIDTH + area.width / 25 } else { 0 };
                let [main, side] = area.layout(&Layout::horizontal([Constraint::Fill(1), Constraint::Length(width)]));
                draw_figures(stage, scene, &survey, side, buffer);
                main
            }
        };
        let inside = painter.panel(verdict(&survey.splitting, scene.kind == StepKind::Done), main, buffer);
        painter.aside(LEGEND, main, buffer);
        sketch::draw(ground, &survey.links, Labels::Shown, painter, inside, buffer);
        Caption { title: scene.title.clone(), text: scene.text.clone() }
    }
}

fn verdict(splitting: &Splitting, is_final: bool) -> &'static str {
    match splitting {
        Splitting { sources: 0, .. } => "No links yet",
        _ if !splitting.is_map() => "Splits mass",
        _ if is_final => "A Monge map",
        _ => "A map so far",
    }
}

/// W_p, once the exact optimum is known: as Sinkhorn's reference, or at the end of an exact method.
fn wasserstein(problem: &Problem, scene: &Scene<'_>) -> Option<f64> {
    let named = |key| scene.figures.iter().find(|figure| figure.key == key);
    let is_exact_end = scene.kind == StepKind::Done && named("epsilon").is_none();
    problem.wasserstein(named(if is_exact_end { "cost" } else { "optimum" })?.value.to_f64()?)
}

/// The step's numbers, and under them the heaviest links.
fn draw_figures(stage: &Stage<'_>, scene: &Scene<'_>, survey: &Survey, area: Rect, buffer: &mut Buffer) {
    let (painter, Splitting { sources, split_sources, .. }) = (stage.painter, survey.splitting);
    let inside = inset(painter.panel("Plan", area, buffer));
    let figure = |name: &str, value: String| figure_line(painter, (name, Role::Faint), &value, inside.width);
    let sending = if survey.sources_read < survey.sources { "sampled" } else { "sending" };
    let mut lines = vec![
        figure(sending, format!("{sources} of {}", survey.sources)),
        figure("splitting", split_sources.to_string()),
    ];
    lines.extend(
        wasserstein(stage.problem, scene)
            .map(|distance| figure(&distance_name(stage.problem), significant(distance, 5))),
    );
    let figures = scene.figures.iter().filter(|figure| figure.value != Entry::Blank);
    lines.extend(figures.take(usize::from(inside.height / 4)).map(|shown| figure(shown.name, shown.value.brief())));
    lines.push(Line::default());

    let mut links = survey.links.clone();
    links.sort_by(|first, second| second.mass.total_cmp(&first.mass));
    let room = usize::from(inside.height).saturating_sub(lines.len());
    let listed = if links.len() > room { room.saturating_sub(1) } else { room };
    lines.extend(links.iter().take(listed).map(|link| link_line(stage, link, inside.width)));
    lines.extend((links.len() > listed).then(|| Line::from(painter.span("…", Role::Faint))));
    put_lines(buffer, inside, lines);
}

fn link_line(Stage { problem, painter, .. }: &Stage<'_>, link: &Link, room: u16) -> Line<'static> {
    let label =
        |side, index| painter.span(format!("{:<3}", painter.clip(&problem.label(side, index), room / 4)), ROLES[side]);
    let mut line = Line::from(vec![
        label(Side::Rows, link.row),
        painter.span(" → ", Role::Faint),
        label(Side::Columns, link.column),
    ]);
    let rest = usize::from(room).saturating_sub(line.width());
    line.push_span(painter.span(format!("{:>rest$}", Entry::Rough(link.mass).brief()), Role::Text));
    line
}
