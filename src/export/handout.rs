//! A run as a document: a section for each step that is shown.

use std::collections::HashSet;
use std::num::NonZeroUsize;

use super::{Document, Options, Section, Table, blank, selection};
use crate::explain::{Cell, Entry, Heat, Margin, Mark, MarkedTable, Scene, Walkthrough, words};
use crate::problem::{Method, Problem, Side, Sides};
use crate::solve::{Cancelled, Progress};
use crate::step::StepKind;

/// A step's detail may be endless, as the other optima of a table of ties are.
const MOST_DETAIL_PAGES: usize = 30;
const MOST_OTHER_OPTIMA: usize = 5;
/// The half-steps of Sinkhorn that the student's copy asks for.
const SCALINGS_BY_HAND: usize = 4;
/// The figures that a page has no use for: its title or its text already has them, or they are for the debugger.
const UNSHOWN_FIGURES: [&str; 6] = ["lines", "epsilon", "kl_objective", "kl_to_limit", "lower", "upper"];

/// What a section was made from.
#[derive(Clone, Copy)]
pub enum Origin {
    Step,
    Detail(usize),
    /// It says what has been left out.
    Omission,
}

/// The sections that were made from a run, under a title and the notes.
pub(super) fn document(run: &Walkthrough, name: &str, options: &Options, sections: Vec<Section>) -> Document {
    let (problem, presentation) = (run.problem(), run.problem().presentation());
    let method = match run.method() {
        Method::Hungarian => "The Hungarian method",
        Method::Sinkhorn => "Sinkhorn scaling",
        Method::Simplex => "The transportation simplex",
    };
    let (rows, columns) = problem.shape();
    let mut subtitle = format!("{method} on a {rows} × {columns} table, for the {}", words::goal(problem));
    // The teacher's notes may give the answer away.
    let notes = presentation.notes.iter().filter(|_| !options.blank).flat_map(|notes| notes.lines());
    let mut notes: Vec<_> = notes.map(str::trim).filter(|line| !line.is_empty()).map(str::to_owned).collect();
    let (shown, steps) = (sections.iter().filter(|section| !section.is_minor).count(), run.position() + 1);
    if shown < steps {
        subtitle += &format!(" (abridged to {shown} of its {steps} steps)");
        notes.push(format!("To keep every step, export with --max-steps {steps}."));
    }
    let title = presentation.title.as_deref().filter(|title| !title.trim().is_empty()).unwrap_or(name).to_owned();
    Document { title, subtitle, notes, sections }
}

/// The worked solution. The run is left at the last step shown.
pub fn steps(run: &mut Walkthrough, options: &Options, progress: &Progress) -> Result<Vec<Section>, Cancelled> {
    steps_with(run, options, progress, |_, _| {})
}

/// [`steps`], which calls `visit` as it makes each section, with the run at that section's step.
pub(super) fn steps_with(
    run: &mut Walkthrough,
    options: &Options,
    progress: &Progress,
    mut visit: impl FnMut(&Walkthrough, Origin),
) -> Result<Vec<Section>, Cancelled> {
    let is_scaled_by_hand = options.blank && run.method() == Method::Sinkhorn;
    let limit = options.max_steps.map(NonZeroUsize::get).or(is_scaled_by_hand.then_some(SCALINGS_BY_HAND + 1));
    run.seek(limit.map_or(usize::MAX, |steps| steps - 1), progress)?;
    let history = &run.history()[..=run.position()];
    let kept = if limit.is_some() { (0..history.len()).collect() } else { selection::abridge(history, run.method()) };
    if run.lacks_references() && !options.blank {
        run.find_references(progress)?;
    }
    let (mut sections, mut next) = (Vec::new(), 0);
    // The screen repeats a diagnosis at every step, but a page needs it once.
    let mut said = HashSet::new();
    let mut add = |run: &Walkthrough, origin, mut section: Section| {
        section.remarks.retain(|remark| said.insert(remark.clone()));
        visit(run, origin);
        sections.push(section);
    };
    for step in kept {
        progress.check()?;
        run.seek(step, progress)?;
        let shown = if options.blank { blank::section(run) } else { section(run, step.to_string(), run.scene(0)) };
        add(run, Origin::Step, Section { text: omission(next, step) + &shown.text, ..shown });
        next = step + 1;
        let pages = if run.kind() == StepKind::Done { MOST_OTHER_OPTIMA } else { MOST_DETAIL_PAGES };
        for page in (0..).take_while(|_| options.detail) {
            let Some(scene) = run.detail(page) else { break };
            if page == pages {
                add(run, Origin::Omission, aside(format!("The rest of the detail of step {step} is left out.")));
                break;
            }
            let shown = section(run, format!("{step}.{}", page + 1), scene);
            add(run, Origin::Detail(page), Section { is_minor: true, figures: Vec::new(), ..shown });
        }
    }
    if run.kind() != StepKind::Done {
        let text = format!(
            "Only the first {} shown: the run goes on.",
            words::agree(next, "step is".into(), format!("{next} steps are"))
        );
        add(run, Origin::Omission, aside(text));
    }
    Ok(sections)
}

/// The words that account for the steps from `first` up to `end`.
fn omission(first: usize, end: usize) -> String {
    match end - first {
        0 => String::new(),
        1 => format!("(Abridged: step {first} is left out.) "),
        _ => format!("(Abridged: steps {first} to {} are left out.) ", end - 1),
    }
}

fn aside(text: String) -> Section {
    Section { heading: "Abridged".to_owned(), text, is_minor: true, ..Section::default() }
}

pub(super) fn section(run: &Walkthrough, number: String, scene: Scene<'_>) -> Section {
    let figures = scene.figures.iter().filter(|figure| !UNSHOWN_FIGURES.contains(&figure.key));
    let is_exact_start = matches!(scene.kind, StepKind::Start | StepKind::Prepare) && run.method() != Method::Sinkhorn;
    Section {
        heading: format!("Step {number} · {}", scene.title),
        tables: tables(run, &scene),
        figures: figures
            .filter(|_| !is_exact_start)
            .map(|figure| (figure.name.to_owned(), figure.value.brief()))
            .collect(),
        text: scene.text,
        remarks: scene.remarks,
        is_minor: false,
    }
}

/// The tables that a textbook would print for this step.
fn tables(run: &Walkthrough, scene: &Scene<'_>) -> Vec<Table> {
    let problem = run.problem();
    let matrix = Table::new(&scene.matrix, problem);
    // For the steps that have no potentials to show.
    let bare = || Table::with_margins(&scene.matrix, &Sides::default(), problem);
    match (run.method(), scene.kind) {
        (Method::Sinkhorn, StepKind::Start) => vec![Table::given(problem), matrix],
        (Method::Sinkhorn, _) => vec![matrix, Table::with_margins(&scene.plan, &scene.plan_margins(), problem)],
        (_, StepKind::Start) => vec![Table::given(problem)],
        (Method::Hungarian, StepKind::Prepare) => vec![bare()],
        (Method::Hungarian, StepKind::Done) => vec![matrix, assigned_costs(scene, problem)],
        (Method::Hungarian, _) | (_, StepKind::Prepare) => vec![matrix],
        (Method::Simplex, StepKind::Pivot) => vec![bare(), sparse_plan(scene, problem)],
        (Method::Simplex, _) => vec![matrix, sparse_plan(scene, problem)],
    }
}

fn assigned_costs(scene: &Scene<'_>, problem: &Problem) -> Table {
    let mark = |(row, column)| Some((scene.plan.cell)(row, column).mark).filter(|mark| *mark == Mark::Chosen);
    Table::with_masses(&MarkedTable::of_costs(problem).marking(mark), problem)
}

/// The plan between its supplies and demands. An unused cell is a dot, so that a basic zero stands out.
fn sparse_plan(Scene { plan, marginals, .. }: &Scene<'_>, problem: &Problem) -> Table {
    let cell = |row, column| match (plan.cell)(row, column) {
        Cell { mark: Mark::Spent, .. } => Cell::new(Entry::Text("·".to_owned()), Mark::Spent),
        cell => cell,
    };
    let mut table = MarkedTable::new(&plan.title, (plan.size.rows, plan.size.columns), cell, Heat::Sparse(Vec::new()));
    (table.path, table.focus) = (plan.path.clone(), plan.focus);
    for side in Side::BOTH {
        table.margins[side]
            .push(Margin::new(side.mass_noun(), move |line| Cell::plain(marginals[side][line].target.clone())));
    }
    Table::new(&table, problem)
}
