//! Moving through the steps of a run, the pages of a detail or the positions of a view.

use std::time::Duration;

use crate::explain::Walkthrough;
use crate::explorer::Explorer;
use crate::explorer::document::Mode;
use crate::explorer::jobs::Purpose;
use crate::explorer::keymap::Way;
use crate::problem::{Problem, Side};
use crate::solve::Progress;
use crate::step::StepKind;

/// Steps a second.
const SPEEDS: [f64; 9] = [0.25, 0.5, 1.0, 2.0, 5.0, 10.0, 30.0, 120.0, 600.0];
pub const NORMAL_SPEED: usize = 2;
const FRAMES_A_SECOND: f64 = 30.0;
/// How often a progress bar is redrawn.
const PROGRESS_TICK: Duration = Duration::from_millis(100);

/// How many new steps can be made between two frames. A step reads the whole table about once.
pub fn steps_a_frame(problem: &Problem) -> usize {
    let (rows, columns) = problem.shape();
    match rows.saturating_mul(columns) {
        cells if cells > 10_000_000 => 0,
        cells => (if problem.is_exact() { 10_000 } else { 200_000 } / cells).clamp(1, 64),
    }
}

impl Explorer {
    pub(super) fn arrow(&mut self, side: Side, way: Way) {
        match (&self.document.mode, side) {
            (Mode::Inspect(_), _) => self.move_cursor(side, way),
            (Mode::Steps, Side::Rows) => self.iterate(way),
            _ => self.step(way),
        }
    }

    pub(super) fn step(&mut self, way: Way) {
        match self.document.mode {
            Mode::Detail(page) => self.turn_page(page, way),
            _ => self.go_to(way.moved(self.position(), 1, usize::MAX)),
        }
    }

    pub(super) fn jump(&mut self, way: Way) {
        self.go_to(way.moved(0, usize::MAX, usize::MAX));
    }

    fn position(&self) -> usize {
        match (&self.document.view, self.document.shows_run()) {
            (Some(view), false) => view.position,
            _ => self.document.walkthrough().map_or(0, Walkthrough::position),
        }
    }

    /// Goes to a step, or to the end if there are fewer, and stops playing.
    pub(super) fn go_to(&mut self, target: usize) {
        self.document.is_playing = false;
        let (position, is_asked) = (self.position(), self.document.question_shape().is_some());
        match self.document.attempt_mut() {
            Some(_) if is_asked && target > position => self.insist(),
            Some((attempt, _)) => {
                attempt.clear();
                self.seek(target.min(position + 1));
            }
            None => self.seek(target),
        }
    }

    pub(super) fn seek(&mut self, target: usize) {
        let document = &mut self.document;
        if matches!(document.mode, Mode::Detail(_)) {
            document.mode = Mode::Steps;
        }
        if !document.shows_run() {
            let last = document.track().map_or(0, |track| track.last);
            document.view.iter_mut().for_each(|view| view.position = target.min(last));
            return;
        }
        if let Some(reopen_at) = &mut document.run_mut().reopen_at {
            *reopen_at = target;
            return self.jobs.abandon(Purpose::Run);
        }
        let Some(run) = document.walkthrough_mut() else { return };
        let within_reach = target.min(run.history().len() - 1 + steps_a_frame(run.problem()));
        run.seek(within_reach, &Progress::default()).expect("nothing can cancel it");
        if run.position() == target || run.kind() == StepKind::Done {
            return;
        }
        let mut run = run.clone();
        let work = move |progress: &Progress| {
            // Stopping early is not a failure: the run is shown where it got to.
            run.seek(target, progress).ok();
            run
        };
        self.jobs
            .start(Purpose::Run, "Stepping", work, |explorer, run| explorer.document.run_mut().opened = Some(Ok(run)));
    }

    /// Moves by an iteration, which is two steps in every method and ends after a scaling of the columns,
    /// a cover or a pricing. A view moves by a tenth.
    fn iterate(&mut self, way: Way) {
        let is_half_way = |run: &Walkthrough| {
            matches!(run.kind(), StepKind::ScaleRows | StepKind::Adjust | StepKind::Pivot | StepKind::Done)
        };
        let distance = match self.document.track() {
            Some(track) => track.last.div_ceil(10),
            None if self.document.walkthrough().is_some_and(is_half_way) => 1,
            None => 2,
        };
        self.go_to(way.moved(self.position(), distance, usize::MAX));
    }

    pub(super) fn toggle_detail(&mut self) {
        let document = &mut self.document;
        if matches!(document.mode, Mode::Detail(_)) {
            document.mode = Mode::Steps;
        } else if document.view.is_none() && document.walkthrough().is_some_and(|run| run.detail(0).is_some()) {
            (document.mode, document.is_playing) = (Mode::Detail(0), false);
        } else {
            self.tell("This step has no detail. A cover has, and so has an end with other optima.");
        }
    }

    /// Going past either end of the pages closes them.
    fn turn_page(&mut self, page: usize, way: Way) {
        let next = way.moved(page, 1, usize::MAX);
        let exists = next != page && self.document.walkthrough().is_some_and(|run| run.detail(next).is_some());
        self.document.mode = if exists { Mode::Detail(next) } else { Mode::Steps };
    }

    fn is_at_end(&self) -> bool {
        match self.document.track() {
            Some(track) => self.position() == track.last,
            None => {
                !self.document.shows_run() || self.document.walkthrough().is_none_or(|run| run.kind() == StepKind::Done)
            }
        }
    }

    pub(super) fn toggle_play(&mut self) {
        let was_playing = self.document.is_playing;
        if !was_playing && self.is_at_end() {
            self.seek(0);
        }
        self.document.is_playing = !was_playing;
    }

    pub(super) fn change_speed(&mut self, way: Way) {
        self.speed = way.moved(self.speed, 1, SPEEDS.len() - 1);
        self.tell(format!("Play at {} a second", self.steps_a_second()));
    }

    pub(in crate::explorer) fn steps_a_second(&self) -> f64 {
        SPEEDS[self.speed] * self.document.track().map_or(1.0, |track| track.pace)
    }

    /// The time between calls of [`Self::tick`], while playing.
    pub fn tick_interval(&self) -> Option<Duration> {
        let is_playing = self.document.is_playing && self.dialogs.is_empty();
        is_playing.then(|| Duration::from_secs_f64(1.0 / self.steps_a_second().min(FRAMES_A_SECOND)))
    }

    /// How soon the screen changes by itself, while work is running.
    pub fn refresh_interval(&self) -> Option<Duration> {
        self.jobs.latest().map(|_| PROGRESS_TICK)
    }

    /// Plays one frame's worth of steps.
    pub fn tick(&mut self) {
        if !self.jobs.is_running(Purpose::Run) {
            self.seek(self.position() + (self.steps_a_second() / FRAMES_A_SECOND).ceil() as usize);
        }
        self.document.is_playing &= !self.is_at_end();
    }
}
