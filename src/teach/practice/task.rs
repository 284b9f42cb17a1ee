//! One question with everything needed to put it, judge it and help with it.

use std::collections::HashMap;

use super::{Answer, Question, Shape};
use crate::explain::words::{self, Story};
use crate::explain::{Mark, Scene, Walkthrough, significant};
use crate::problem::{Sides, Value};
use crate::step::{Place, Stepper};

/// Draws the step under a story, in one of its views.
pub type Board<'a> = Box<dyn Fn(Story, usize) -> Scene<'a> + 'a>;
/// Gives `None` for an answer of the wrong shape.
pub type Judge<'a> = Box<dyn Fn(&Answer) -> Option<Verdict> + 'a>;
pub type Verdict = Result<Accepted, Feedback>;

pub struct Task<'a> {
    pub question: Question,
    /// The shape of the table, dummies included.
    pub size: (usize, usize),
    pub board: Board<'a>,
    pub hint: Feedback,
    /// The textbook's own answer.
    pub solution: Answer,
    pub judge: Judge<'a>,
}

impl Task<'_> {
    pub fn judge(&self, answer: &Answer) -> Verdict {
        let verdict = answer.is_within(self.size).then(|| (self.judge)(answer)).flatten();
        verdict.unwrap_or_else(|| Err(Feedback::new(format!("Give {}.", self.question.shape.wanted()))))
    }
}

pub fn question(topic: &str, prompt: impl Into<String>, shape: Shape) -> Question {
    Question { title: format!("Your turn: {topic}"), prompt: prompt.into(), shape }
}

/// A legal move.
pub struct Accepted {
    /// What comes of it, in a sentence.
    pub outcome: String,
    pub take: Box<dyn FnOnce(&mut Walkthrough)>,
}

impl Accepted {
    /// The run goes on from `decision`, in place of any future that it had.
    pub fn choosing<S: Stepper>(decision: S::Decision, outcome: String) -> Self {
        let take =
            |run: &mut Walkthrough| run.timeline_mut::<S>().expect("the task came from this run").choose(decision);
        Accepted { outcome, take: Box::new(take) }
    }

    /// The next step leaves nothing to choose.
    pub fn stepping(outcome: String) -> Self {
        Accepted { outcome, take: Box::new(|run| _ = run.forward()) }
    }

    /// There is another question on this step.
    pub fn staying(outcome: String) -> Self {
        Accepted { outcome, take: Box::new(|_| ()) }
    }
}

/// A reason or a hint, and what it points at.
#[derive(Clone, Debug, Default)]
pub struct Feedback {
    pub text: String,
    pub marks: Vec<(Place, Mark)>,
    pub lines: Option<Sides<Vec<usize>>>,
    /// Whether the marks belong on the plan as well as on the matrix.
    pub is_on_plan: bool,
}

impl Feedback {
    pub fn new(text: impl Into<String>) -> Self {
        Feedback { text: text.into(), ..Feedback::default() }
    }

    pub fn marking(mut self, mark: Mark, places: impl IntoIterator<Item = Place>) -> Self {
        self.marks.extend(places.into_iter().map(|place| (place, mark)));
        self
    }

    pub fn on_plan(self) -> Self {
        Feedback { is_on_plan: true, ..self }
    }

    pub fn draw_on(self, mut scene: Scene<'_>) -> Scene<'_> {
        let focus = self.marks.first().map(|&(place, _)| place).or(scene.matrix.focus);
        let marks: HashMap<Place, Mark> = self.marks.into_iter().collect();
        let on_plan = if self.is_on_plan { marks.clone() } else { HashMap::new() };
        scene.matrix = scene.matrix.marking(move |place| marks.get(&place).copied());
        scene.plan = scene.plan.marking(move |place| on_plan.get(&place).copied());
        scene.matrix.lines = self.lines.unwrap_or(scene.matrix.lines);
        (scene.matrix.focus, scene.plan.focus) = (focus, focus);
        scene
    }
}

/// Whether a typed number is `wanted`, or is all that the table shows of it.
pub fn is_same(given: &Value, wanted: &Value) -> bool {
    let shown = words::number(wanted);
    let digits = shown.strip_prefix('≈').map_or((shown.as_str(), 4), |rounded| (rounded, 8));
    given == wanted || (shown != wanted.to_string() && digits.0 == significant(given.to_f64(), digits.1))
}
