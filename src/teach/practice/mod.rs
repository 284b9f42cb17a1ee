//! Practice: asking for the next move, and judging the answer.
//!
//! Any legal move is accepted, and becomes the run's next decision. The interface only has to collect an
//! [`Answer`] of the [`Shape`] that is asked for, and draw [`Practice::scene`].

mod hungarian;
mod question;
mod simplex;
mod sinkhorn;
mod task;
#[cfg(test)]
mod tests;

pub use question::{Answer, Question, Shape};
use task::{Feedback, Task};

use crate::explain::{Scene, Walkthrough, words};
use crate::problem::Exact;
use crate::step::StepKind;

/// A student's progress through one [`Walkthrough`], which every method is given.
#[derive(Clone, Debug, Default)]
pub struct Practice {
    tally: Tally,
    attempt: Attempt,
}

/// How the questions have gone.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    /// Answered at the first try.
    pub unaided: usize,
    /// Answered after a hint or a wrong answer.
    pub helped: usize,
    pub revealed: usize,
    pub wrong_answers: usize,
}

/// What has happened at one step. It lapses when the run is moved to another.
#[derive(Clone, Debug, Default)]
struct Attempt {
    position: usize,
    /// The simplex asks twice at a pricing step: for the loop, and then for theta.
    has_loop: bool,
    is_helped: bool,
    feedback: Feedback,
}

impl Practice {
    /// What is asked next. If nothing is, the run can simply be stepped forward.
    pub fn question(&self, run: &Walkthrough) -> Option<Question> {
        self.task(run).map(|task| task.question)
    }

    /// The step with nothing that gives the answer away, and with the latest feedback in its text and marks.
    pub fn scene<'a>(&self, run: &'a Walkthrough, view: usize) -> Scene<'a> {
        let feedback = self.attempt_at(run).feedback;
        let Some(Task { question, board, .. }) = self.task(run) else {
            let mut scene = run.scene(view);
            let opening = if run.kind() == StepKind::Done { self.tally.summary() } else { feedback.text };
            let sentences = [opening].into_iter().filter(|text| !text.is_empty()).chain(words::sentences(&scene.text));
            let (text, overflow) = words::fit(sentences.collect());
            scene.text = text;
            scene.remarks.splice(..0, overflow);
            return scene;
        };
        let mut sentences = Vec::from_iter((!feedback.text.is_empty()).then(|| feedback.text.clone()));
        // Nothing is asked about preparing the table, so its question first says what was done.
        if sentences.is_empty() && run.kind() == StepKind::Prepare {
            sentences.extend(words::sentences(&run.scene(view).text).take(2));
        }
        // The question starts a line of its own, apart from the verdict on the last answer.
        match sentences.last_mut().filter(|_| !feedback.text.is_empty()) {
            Some(verdict) => *verdict = format!("{}\n{}", verdict.trim_end(), question.prompt),
            None => sentences.push(question.prompt),
        }
        feedback.draw_on(board((question.title, sentences), view))
    }

    /// Judges an answer. A right one takes the run on from it.
    pub fn answer(&mut self, run: &mut Walkthrough, answer: &Answer) -> bool {
        let mut attempt = self.attempt_at(run);
        let Some(verdict) = self.task(run).map(|task| task.judge(answer)) else { return false };
        match verdict {
            Ok(accepted) => {
                *if attempt.is_helped { &mut self.tally.helped } else { &mut self.tally.unaided } += 1;
                self.go_on(run, "Right.".to_owned(), accepted);
                true
            }
            Err(feedback) => {
                self.tally.wrong_answers += 1;
                (attempt.is_helped, attempt.feedback) =
                    (true, Feedback { text: format!("No. {}", feedback.text), ..feedback });
                self.attempt = attempt;
                false
            }
        }
    }

    /// Shows a hint in the scene.
    pub fn hint(&mut self, run: &Walkthrough) {
        if let Some(Task { hint, .. }) = self.task(run) {
            let feedback = Feedback { text: format!("Hint: {}", hint.text), ..hint };
            self.attempt = Attempt { is_helped: true, feedback, ..self.attempt_at(run) };
        }
    }

    /// Gives the textbook's answer, and takes the run on from it.
    pub fn reveal(&mut self, run: &mut Walkthrough) {
        let revealed = self.task(run).and_then(|task| Some((task.judge(&task.solution).ok()?, task.solution)));
        if let Some((accepted, solution)) = revealed {
            self.tally.revealed += 1;
            let opening = format!("Answer: {}.", solution.describe(run.problem()));
            self.go_on(run, opening, accepted);
        }
    }

    pub fn tally(&self) -> Tally {
        self.tally
    }

    fn go_on(&mut self, run: &mut Walkthrough, opening: String, accepted: task::Accepted) {
        let before = run.position();
        (accepted.take)(run);
        let feedback = Feedback::new(format!("{opening} {}", accepted.outcome));
        self.attempt =
            Attempt { position: run.position(), has_loop: run.position() == before, is_helped: false, feedback };
    }

    fn attempt_at(&self, run: &Walkthrough) -> Attempt {
        let position = run.position();
        if self.attempt.position == position {
            self.attempt.clone()
        } else {
            Attempt { position, ..Attempt::default() }
        }
    }

    fn task<'a>(&self, run: &'a Walkthrough) -> Option<Task<'a>> {
        let has_loop = self.attempt_at(run).has_loop;
        hungarian::task::<Exact>(run)
            .or_else(|| hungarian::task::<f64>(run))
            .or_else(|| simplex::task::<Exact>(run, has_loop))
            .or_else(|| simplex::task::<f64>(run, has_loop))
            .or_else(|| sinkhorn::task(run))
    }
}

impl Tally {
    /// One sentence, or nothing if no question has been settled.
    pub fn summary(&self) -> String {
        let asked = self.unaided + self.helped + self.revealed;
        if asked == 0 {
            return String::new();
        }
        let others =
            [(self.helped, "with help"), (self.revealed, "revealed")].into_iter().filter(|(count, _)| *count > 0);
        let others: String = others.map(|(count, how)| format!(", {count} {how}")).collect();
        let wrong = match self.wrong_answers {
            0 => String::new(),
            wrong => format!("; {}", words::count(wrong, "wrong answer")),
        };
        format!("Tally: {} of {asked} right first time{others}{wrong}.", self.unaided)
    }
}
