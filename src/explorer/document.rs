//! One open problem, with each method's run and the user's place in it.

use std::path::PathBuf;

use super::attempt::{Attempt, is_pointed};
use super::versions::Versions;
use super::views::{self, Track, View};
use super::{Opening, Source};
use crate::explain::{Scene, Settings, Walkthrough};
use crate::files::{Loaded, ReadOptions};
use crate::problem::{Method, Problem, Sides};
use crate::step::StepKind;
use crate::teach::practice::Shape;

/// What the arrow keys are moving.
#[derive(Default)]
pub enum Mode {
    #[default]
    Steps,
    /// A page of the step's detail.
    Detail(usize),
    /// A cursor on the tables.
    Inspect(Sides<usize>),
    /// The next step is hidden and asked for.
    Practice(Box<Attempt>),
}

pub struct Run {
    /// The run, or why the method does not apply. It may be out of date while `reopen_at` is set.
    pub opened: Option<Result<Walkthrough, String>>,
    /// The step at which the run has yet to be opened.
    pub reopen_at: Option<usize>,
    pub has_asked_for_references: bool,
    /// Which form of its table is shown.
    pub form: usize,
}

impl Run {
    /// Marks the run to be made again, at the same step or, if it was over, at its new end.
    pub fn outdate(&mut self) {
        if let (None, Some(Ok(run))) = (self.reopen_at, &self.opened) {
            self.reopen_at = Some(if run.kind() == StepKind::Done { usize::MAX } else { run.position() });
        }
        self.reopen_at.get_or_insert(0);
    }
}

pub struct OpenView {
    /// A place in [`views::ALL`].
    pub kind: usize,
    /// `None` until it has been prepared.
    pub prepared: Option<Result<Box<dyn View>, String>>,
    pub position: usize,
}

impl OpenView {
    pub fn new(kind: usize) -> Self {
        OpenView { kind, prepared: None, position: 0 }
    }
}

pub struct Document {
    pub source: Source,
    pub read_options: ReadOptions,
    /// How the source was read, if there was any choice in that.
    pub reading: Option<String>,
    /// The file that saving may replace without asking: one that this document has been saved to.
    pub saved_to: Option<PathBuf>,
    pub versions: Versions,
    pub method: Method,
    pub settings: Settings,
    /// In the order of [`Method::ALL`].
    pub runs: [Run; 3],
    pub view: Option<OpenView>,
    pub mode: Mode,
    pub is_playing: bool,
    /// `None` leaves the zoom to the size.
    pub zoom: Option<usize>,
}

impl Document {
    pub fn new(loaded: Loaded, source: Source, read_options: ReadOptions, opening: &Opening) -> Self {
        let Loaded { problem, reading, was_inferred } = loaded;
        let presentation = problem.presentation();
        let settings = Settings { epsilon: opening.settings.epsilon.or(presentation.epsilon), ..opening.settings };
        let method = opening.method.unwrap_or_else(|| Method::opening_for(&problem));
        let wanted = opening
            .view
            .as_ref()
            .or(presentation.view.as_ref().filter(|_| opening.method.is_none() && !opening.practice));
        let view = views::ALL.iter().position(|kind| {
            (kind.applies)(&problem) && wanted.map_or(!problem.has_table(), |wanted| wanted == kind.name)
        });
        Document {
            mode: match source {
                Source::Blank(_) => Mode::Inspect(Sides::default()),
                _ if opening.practice && view.is_none() => Mode::Practice(Box::default()),
                _ => Mode::Steps,
            },
            source,
            read_options,
            reading: was_inferred.then_some(reading),
            saved_to: None,
            versions: Versions::new(problem),
            method,
            settings,
            runs: Method::ALL.map(|_| Run {
                opened: None,
                reopen_at: Some(0),
                has_asked_for_references: false,
                form: 0,
            }),
            view: view.map(OpenView::new),
            is_playing: false,
            zoom: None,
        }
    }

    pub fn problem(&self) -> &Problem {
        self.versions.problem()
    }

    pub fn run(&self) -> &Run {
        &self.runs[self.method as usize]
    }

    pub fn run_mut(&mut self) -> &mut Run {
        &mut self.runs[self.method as usize]
    }

    pub fn walkthrough(&self) -> Option<&Walkthrough> {
        self.run().opened.as_ref()?.as_ref().ok()
    }

    pub fn walkthrough_mut(&mut self) -> Option<&mut Walkthrough> {
        self.run_mut().opened.as_mut()?.as_mut().ok()
    }

    /// The open view's own positions, which take the place of the run's steps.
    pub fn track(&self) -> Option<Track> {
        self.view.as_ref()?.prepared.as_ref()?.as_ref().ok()?.track()
    }

    /// Whether the method's steps are on show, as tables or through a view that follows them.
    pub fn shows_run(&self) -> bool {
        self.view.as_ref().is_none_or(|view| matches!(&view.prepared, Some(Ok(view)) if view.track().is_none()))
    }

    /// The step or the page of detail that is on show.
    pub fn scene(&self) -> Option<Scene<'_>> {
        let run = self.walkthrough().filter(|_| self.shows_run())?;
        let special = match &self.mode {
            Mode::Detail(page) => run.detail(*page),
            Mode::Practice(attempt) => Some(attempt.scene(run, self.run().form)),
            _ => None,
        };
        Some(special.unwrap_or_else(|| run.scene(self.run().form)))
    }

    /// The shape of the answer that practice is waiting for.
    pub fn question_shape(&self) -> Option<Shape> {
        let Mode::Practice(attempt) = &self.mode else { return None };
        attempt.shape(self.walkthrough()?)
    }

    pub fn attempt_mut(&mut self) -> Option<(&mut Attempt, &mut Walkthrough)> {
        match (&mut self.mode, &mut self.runs[self.method as usize].opened) {
            (Mode::Practice(attempt), Some(Ok(run))) => Some((attempt, run)),
            _ => None,
        }
    }

    /// The student's cursor in the matrix and in the plan. A loop is traced on the plan.
    pub fn answer_cursors(&self) -> Option<[Option<Sides<usize>>; 2]> {
        let (Mode::Practice(attempt), Some(shape)) = (&self.mode, self.question_shape().filter(is_pointed)) else {
            return None;
        };
        let is_loop = matches!(shape, Shape::Loop(_));
        Some([!is_loop, is_loop].map(|has_it| has_it.then_some(attempt.cursor)))
    }

    /// The rows and columns of the tables on show, dummies included.
    pub fn table_size(&self) -> Sides<usize> {
        self.size_in(self.scene().as_ref())
    }

    pub fn size_in(&self, scene: Option<&Scene<'_>>) -> Sides<usize> {
        scene.map_or_else(|| Sides::from_fn(|side| self.problem().count(side)), |scene| scene.plan.size)
    }

    pub fn cursor(&self) -> Option<Sides<usize>> {
        match self.mode {
            Mode::Inspect(cursor) => Some(cursor),
            _ => None,
        }
    }
}
