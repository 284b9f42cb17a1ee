//! Choosing the method, its settings and the view, and getting each ready.

use super::moving::steps_a_frame;
use crate::explain::{Walkthrough, significant};
use crate::explorer::Explorer;
use crate::explorer::dialog::Field;
use crate::explorer::document::{Mode, OpenView};
use crate::explorer::jobs::Purpose;
use crate::explorer::keymap::Way;
use crate::explorer::views;
use crate::problem::{Method, StartRule};
use crate::solve::Progress;
use crate::solve::entropic::{decimal, epsilon_for};

/// The epsilon keys move through these multiples of each power of ten.
const ROUND_NUMBERS: [f64; 3] = [1.0, 2.0, 5.0];

impl Explorer {
    /// Starts whatever the screen needs and does not have: the view, the run, or the run's reference values.
    pub(in crate::explorer) fn request_what_is_missing(&mut self) {
        if let Some(OpenView { kind, prepared: None, .. }) = self.document.view
            && !self.jobs.is_running(Purpose::View)
        {
            let problem = self.document.problem().clone();
            let work = move |progress: &Progress| {
                (views::ALL[kind].prepare)(&problem, progress).map_err(|error| error.to_string())
            };
            self.jobs.start(Purpose::View, "Solving", work, |explorer, prepared| {
                if let Some(view) = &mut explorer.document.view {
                    view.prepared = Some(prepared);
                }
            });
        }
        if !self.document.shows_run() {
            return;
        }
        if let Some(step) = self.document.run().reopen_at.filter(|_| !self.jobs.is_running(Purpose::Run)) {
            self.open_run(step);
        }
        let run = self.document.run_mut();
        if let Some(Ok(walkthrough)) = &run.opened
            && run.reopen_at.is_none()
            && !run.has_asked_for_references
            && walkthrough.lacks_references()
        {
            run.has_asked_for_references = true;
            let walkthrough = walkthrough.clone();
            self.jobs.start(
                Purpose::Reference,
                "Solving for reference",
                move |progress| walkthrough.find_references(progress),
                |_, _| {},
            );
        }
    }

    fn open_run(&mut self, step: usize) {
        let (problem, method, settings) =
            (self.document.problem().clone(), self.document.method, self.document.settings);
        let quick_steps = steps_a_frame(&problem);
        let open = move |step: usize, progress: &Progress| {
            let mut run = Walkthrough::open(&problem, method, &settings).map_err(|error| error.to_string())?;
            // Looking ahead puts the whole of a short run on the timeline from the start.
            for target in [quick_steps.saturating_sub(1), step] {
                run.seek(target, progress).ok();
            }
            Ok(run)
        };
        let install = |explorer: &mut Explorer, opened| {
            let run = explorer.document.run_mut();
            (run.opened, run.reopen_at, run.has_asked_for_references) = (Some(opened), None, false);
        };
        if quick_steps > 1 {
            install(self, open(0, &Progress::default()));
            self.seek(step);
        } else {
            self.jobs.start(Purpose::Run, "Stepping", move |progress| open(step, progress), install);
        }
    }

    /// Drops the work on the run that is on show, which is about to change.
    pub(super) fn leave_run(&mut self) {
        self.jobs.abandon(Purpose::Run);
        self.jobs.abandon(Purpose::Reference);
        self.document.run_mut().has_asked_for_references = false;
        match &mut self.document.mode {
            Mode::Practice(attempt) => **attempt = Default::default(),
            mode @ Mode::Detail(_) => *mode = Mode::Steps,
            Mode::Steps | Mode::Inspect(_) => {}
        }
    }

    pub(super) fn cycle_method(&mut self, way: Way) {
        self.show_method(Method::ALL[way.cycled(self.document.method as usize, Method::ALL.len())]);
    }

    pub(super) fn show_method(&mut self, method: Method) {
        self.leave_run();
        if !self.document.shows_run() {
            self.show_view(None);
        }
        (self.document.method, self.document.is_playing) = (method, false);
    }

    pub(super) fn cycle_form(&mut self) {
        let forms = self.document.walkthrough().map_or(&[][..], Walkthrough::views);
        if forms.len() < 2 || self.document.view.is_some() {
            return self.tell("There is only one form here.");
        }
        let run = self.document.run_mut();
        run.form = (run.form + 1) % forms.len();
        let form = run.form;
        self.tell(format!("Form {} of {}: {}", form + 1, forms.len(), forms[form]));
    }

    pub(super) fn cycle_view(&mut self, way: Way) {
        let problem = self.document.problem();
        let applicable = (0..views::ALL.len()).filter(|&kind| (views::ALL[kind].applies)(problem));
        let ring: Vec<Option<usize>> = [None].into_iter().chain(applicable.map(Some)).collect();
        let current = self.document.view.as_ref().map(|view| view.kind);
        let place = ring.iter().position(|kind| *kind == current).unwrap_or(0);
        self.show_view(ring[way.cycled(place, ring.len())]);
    }

    pub(super) fn show_view(&mut self, kind: Option<usize>) {
        self.jobs.abandon(Purpose::View);
        let document = &mut self.document;
        (document.view, document.mode, document.is_playing) = (kind.map(OpenView::new), Mode::Steps, false);
    }

    fn epsilon(&self) -> Option<f64> {
        let problem = self.document.problem();
        problem.has_table().then(|| epsilon_for(problem, self.document.settings.epsilon))
    }

    pub(super) fn nudge_epsilon(&mut self, way: Way) {
        let Some(epsilon) = self.epsilon() else { return };
        let decade = epsilon.log10().floor() as i32;
        let near = (decade - 1..=decade + 1).flat_map(|decade| ROUND_NUMBERS.map(|round| decimal(round, decade)));
        let mut near = near.filter(|round| round.is_normal());
        let next = match way {
            Way::Forward => near.find(|round| *round > epsilon),
            Way::Back => near.rfind(|round| *round < epsilon),
        };
        self.set_epsilon(next.unwrap_or(epsilon));
    }

    pub(super) fn prompt_for_epsilon(&mut self) {
        let current = self.epsilon().map(|epsilon| significant(epsilon, 12)).unwrap_or_default();
        self.prompt(Field::Epsilon, "ε, in the units of the costs", &current);
    }

    pub(super) fn set_epsilon(&mut self, epsilon: f64) {
        let was_playing = self.document.is_playing && self.document.method == Method::Sinkhorn;
        self.show_method(Method::Sinkhorn);
        (self.document.settings.epsilon, self.document.is_playing) = (Some(epsilon), was_playing);
        self.document.run_mut().outdate();
    }

    pub(super) fn cycle_beginning(&mut self) {
        let start = self.document.settings.start_for(self.document.problem());
        let settings = &mut self.document.settings;
        let rule = match self.document.method {
            Method::Sinkhorn => return self.tell("Sinkhorn always begins with the rows, from v = 1."),
            Method::Hungarian => {
                settings.columns_first = !settings.columns_first;
                if settings.columns_first { "the column minima" } else { "the row minima" }
            }
            Method::Simplex => {
                let next = StartRule::ALL[Way::Forward.cycled(start as usize, StartRule::ALL.len())];
                settings.start = Some(next);
                next.phrase()
            }
        };
        self.leave_run();
        self.document.run_mut().outdate();
        self.tell(format!("Beginning with {rule}"));
    }
}
