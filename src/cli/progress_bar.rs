//! A progress bar for work that turns out to be long.

use std::io::IsTerminal;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

use crate::solve::Progress;

const DELAY: Duration = Duration::from_millis(500);
const REFRESH: Duration = Duration::from_millis(100);
const STEPS: u64 = 1000;

/// Does the work. If standard error is a terminal, a bar there follows `progress` after half a second.
pub fn with_progress_bar<T>(verb: &'static str, progress: &Progress, work: impl FnOnce() -> T) -> T {
    if !std::io::stderr().is_terminal() {
        return work();
    }
    std::thread::scope(|scope| {
        let (_working, ended) = mpsc::channel::<()>();
        scope.spawn(move || {
            let outlasts = |wait| ended.recv_timeout(wait) == Err(RecvTimeoutError::Timeout);
            if !outlasts(DELAY) {
                return;
            }
            let style = ProgressStyle::with_template("{msg} {wide_bar} {percent:>3}% {elapsed}");
            let bar = ProgressBar::new(STEPS).with_style(style.expect("the template is valid"));
            let bar = bar.with_message(verb).with_elapsed(DELAY);
            while outlasts(REFRESH) {
                bar.set_position((progress.fraction() * STEPS as f64) as u64);
            }
            bar.finish_and_clear();
        });
        work()
    })
}
