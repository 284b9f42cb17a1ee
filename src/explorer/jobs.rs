//! Work that may outlast a frame. The explorer describes it; whoever drives the explorer runs it.

use super::Explorer;
use crate::solve::Progress;

/// What a job is for. A new job replaces a running one of the same purpose, unless that is writing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    Load,
    Run,
    Reference,
    View,
    Write,
}

type Apply = Box<dyn FnOnce(&mut Explorer) + Send>;

pub struct Job {
    id: u64,
    work: Box<dyn FnOnce() -> Apply + Send>,
}

/// A job's result, on its way back to [`Explorer::finish`].
pub struct Finished {
    id: u64,
    apply: Apply,
}

impl Job {
    pub fn run(self) -> Finished {
        Finished { id: self.id, apply: (self.work)() }
    }
}

pub struct Running {
    id: u64,
    purpose: Purpose,
    pub label: &'static str,
    pub progress: Progress,
}

#[derive(Default)]
pub struct Jobs {
    queued: Vec<Job>,
    running: Vec<Running>,
    started: u64,
}

impl Jobs {
    /// Queues `work`, whose result goes to `apply` unless the job is abandoned first.
    pub fn start<T: Send + 'static>(
        &mut self,
        purpose: Purpose,
        label: &'static str,
        work: impl FnOnce(&Progress) -> T + Send + 'static,
        apply: impl FnOnce(&mut Explorer, T) + Send + 'static,
    ) {
        if purpose != Purpose::Write {
            self.abandon(purpose);
        }
        self.started += 1;
        let (id, progress) = (self.started, Progress::default());
        self.running.push(Running { id, purpose, label, progress: progress.clone() });
        let work = move || -> Apply {
            let result = work(&progress);
            Box::new(move |explorer| apply(explorer, result))
        };
        self.queued.push(Job { id, work: Box::new(work) });
    }

    /// Stops a job whose result is no longer wanted.
    pub fn abandon(&mut self, purpose: Purpose) {
        for job in self.running.extract_if(.., |job| job.purpose == purpose) {
            job.progress.cancel();
            self.queued.retain(|queued| queued.id != job.id);
        }
    }

    /// Asks every job to stop. What each has by then is still applied.
    pub fn cancel(&self) {
        self.running.iter().for_each(|job| job.progress.cancel());
    }

    pub fn is_running(&self, purpose: Purpose) -> bool {
        self.running.iter().any(|job| job.purpose == purpose)
    }

    /// The job to show progress for: the latest.
    pub fn latest(&self) -> Option<&Running> {
        self.running.last()
    }
}

impl Explorer {
    /// The jobs that have been asked for since the last call.
    pub fn take_jobs(&mut self) -> Vec<Job> {
        std::mem::take(&mut self.jobs.queued)
    }

    pub fn finish(&mut self, Finished { id, apply }: Finished) {
        if let Some(place) = self.jobs.running.iter().position(|job| job.id == id) {
            self.jobs.running.remove(place);
            apply(self);
            self.request_what_is_missing();
        }
    }

    /// Runs all jobs on this thread, so that what is drawn next does not depend on timing.
    pub fn finish_all(&mut self) {
        while !self.jobs.queued.is_empty() {
            let job = self.jobs.queued.remove(0);
            self.finish(job.run());
        }
    }
}
