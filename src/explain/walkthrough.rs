//! A run of any method, in either arithmetic, behind one face.

use std::any::Any;

use super::{Scene, hungarian, simplex, sinkhorn};
use crate::problem::{Method, Problem, StartRule, check_epsilon};
use crate::solve::{Cancelled, Progress, SolveError};
use crate::step::{Milestone, StepKind, Stepper, Timeline, check_steppable};

/// The choices that a textbook leaves open.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Settings {
    /// Hungarian: subtract the column minima before the row minima.
    pub columns_first: bool,
    /// Simplex: how the first plan is built; by default as the problem's author chose, or from the north-west corner.
    pub start: Option<StartRule>,
    /// Sinkhorn: the regularisation; by default a round number chosen from the spread of the costs.
    pub epsilon: Option<f64>,
    /// Sinkhorn: the marginal error at which the run ends; 1e-9 by default.
    pub tolerance: Option<f64>,
    /// Sinkhorn: the iteration at which the run ends, converged or not.
    pub max_iterations: Option<usize>,
}

impl Settings {
    pub(crate) fn start_for(&self, problem: &Problem) -> StartRule {
        self.start.or(problem.presentation().start).unwrap_or_default()
    }
}

/// A stepper that can explain itself.
pub trait Narrate: Stepper {
    /// The names of the ways to look at a step. The first is the default, and the one that is exported.
    fn views(&self) -> &'static [&'static str];

    /// `history` ends with this step.
    fn scene(&self, history: &[Milestone], view: usize) -> Scene<'_>;

    /// Page `page`, from 0, of what [`Scene::detail`] offers, or `None` past the last.
    fn detail(&self, _page: usize) -> Option<Scene<'_>> {
        None
    }

    /// How a cell got its value, in a few short lines.
    fn inspect(&self, row: usize, column: usize) -> Vec<String>;

    /// Whether scenes would show more after [`Self::find_references`].
    fn lacks_references(&self) -> bool {
        false
    }

    /// Solves for the values that the run is compared with. All clones of the stepper share the result.
    fn find_references(&self, _progress: &Progress) -> Result<(), Cancelled> {
        Ok(())
    }
}

/// [`Timeline`] and [`Narrate`] without their type parameter.
trait Run: Any + Send + Sync {
    fn duplicate(&self) -> Box<dyn Run>;
    fn without_past(&self) -> Box<dyn Run>;
    fn position(&self) -> usize;
    fn history(&self) -> &[Milestone];
    fn forward(&mut self) -> bool;
    fn seek(&mut self, target: usize, progress: &Progress) -> Result<(), Cancelled>;
    fn views(&self) -> &'static [&'static str];
    fn scene(&self, view: usize) -> Scene<'_>;
    fn detail(&self, page: usize) -> Option<Scene<'_>>;
    fn inspect(&self, row: usize, column: usize) -> Vec<String>;
    fn lacks_references(&self) -> bool;
    fn find_references(&self, progress: &Progress) -> Result<(), Cancelled>;
}

impl<S: Narrate> Run for Timeline<S> {
    fn duplicate(&self) -> Box<dyn Run> {
        Box::new(self.clone())
    }
    fn without_past(&self) -> Box<dyn Run> {
        Box::new(Timeline::new(self.state().clone()))
    }
    fn position(&self) -> usize {
        self.position()
    }
    fn history(&self) -> &[Milestone] {
        self.history()
    }
    fn forward(&mut self) -> bool {
        self.forward()
    }
    fn seek(&mut self, target: usize, progress: &Progress) -> Result<(), Cancelled> {
        self.seek(target, progress)
    }
    fn views(&self) -> &'static [&'static str] {
        self.state().views()
    }
    fn scene(&self, view: usize) -> Scene<'_> {
        self.state().scene(&self.history()[..=self.position()], view)
    }
    fn detail(&self, page: usize) -> Option<Scene<'_>> {
        self.state().detail(page)
    }
    fn inspect(&self, row: usize, column: usize) -> Vec<String> {
        self.state().inspect(row, column)
    }
    fn lacks_references(&self) -> bool {
        self.state().lacks_references()
    }
    fn find_references(&self, progress: &Progress) -> Result<(), Cancelled> {
        self.state().find_references(progress)
    }
}

/// One method's run on one problem, at one of its steps.
pub struct Walkthrough {
    problem: Problem,
    method: Method,
    run: Box<dyn Run>,
}

impl Clone for Walkthrough {
    fn clone(&self) -> Self {
        Walkthrough { problem: self.problem.clone(), method: self.method, run: self.run.duplicate() }
    }
}

impl Walkthrough {
    /// Opens a run at its start, or says why the method does not apply.
    pub fn open(problem: &Problem, method: Method, settings: &Settings) -> Result<Self, SolveError> {
        settings.epsilon.map(check_epsilon).transpose()?;
        check_steppable(problem, method)?;
        match method {
            Method::Hungarian => Ok(hungarian::open(problem, settings)),
            Method::Sinkhorn => Ok(sinkhorn::open(problem, settings)),
            Method::Simplex => Ok(simplex::open(problem, settings)),
        }
    }

    pub(super) fn of(problem: &Problem, method: Method, start: impl Narrate) -> Self {
        Walkthrough { problem: problem.clone(), method, run: Box::new(Timeline::new(start)) }
    }

    /// The current step alone, as the start of a run of its own. Unlike a clone, it does not grow with the run.
    pub(super) fn without_past(&self) -> Self {
        Walkthrough { problem: self.problem.clone(), method: self.method, run: self.run.without_past() }
    }

    pub fn problem(&self) -> &Problem {
        &self.problem
    }

    pub fn method(&self) -> Method {
        self.method
    }

    pub fn position(&self) -> usize {
        self.run.position()
    }

    /// Every step reached so far, which may go past the current one.
    pub fn history(&self) -> &[Milestone] {
        self.run.history()
    }

    pub fn kind(&self) -> StepKind {
        self.history()[self.position()].kind
    }

    /// Whether the run stands at an end that the verified optimum does not bear out.
    pub fn has_missed_the_optimum(&self) -> bool {
        self.kind() == StepKind::Done && self.scene(0).title == super::opening::MISSED_OPTIMUM
    }

    /// The number of the final step, once the run has been there.
    pub fn last_step(&self) -> Option<usize> {
        self.history().last().filter(|last| last.kind == StepKind::Done).map(|_| self.history().len() - 1)
    }

    /// Takes one step, unless the run is over.
    pub fn forward(&mut self) -> bool {
        self.run.forward()
    }

    /// Goes to step `target`, or to the end if the run is shorter. If cancelled, it stays where it got to.
    pub fn seek(&mut self, target: usize, progress: &Progress) -> Result<(), Cancelled> {
        self.run.seek(target, progress)
    }

    pub fn views(&self) -> &'static [&'static str] {
        self.run.views()
    }

    pub fn scene(&self, view: usize) -> Scene<'_> {
        self.run.scene(view)
    }

    pub fn detail(&self, page: usize) -> Option<Scene<'_>> {
        self.run.detail(page)
    }

    pub fn inspect(&self, row: usize, column: usize) -> Vec<String> {
        self.run.inspect(row, column)
    }

    pub fn lacks_references(&self) -> bool {
        self.run.lacks_references()
    }

    pub fn find_references(&self, progress: &Progress) -> Result<(), Cancelled> {
        self.run.find_references(progress)
    }

    /// The timeline itself, if it runs the stepper `S`.
    pub fn timeline<S: Stepper>(&self) -> Option<&Timeline<S>> {
        (self.run.as_ref() as &dyn Any).downcast_ref()
    }

    pub fn timeline_mut<S: Stepper>(&mut self) -> Option<&mut Timeline<S>> {
        (self.run.as_mut() as &mut dyn Any).downcast_mut()
    }
}
