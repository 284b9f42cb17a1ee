//! The event loop: keys, signals and finished work in, frames out.

mod guard;
mod input;
#[cfg(unix)]
mod signals;

use std::io::{self, BufWriter};
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};

use ratatui::Terminal;
use ratatui::backend::CrosstermBackend;

use crate::explorer::{Explorer, Finished, Input, Script};

/// Work that ends this soon is waited for, so that its progress bar never flashes.
const BRIEF_WORK: Duration = Duration::from_millis(12);

enum Event {
    Input(Input),
    Resized,
    Finished(Finished),
    Suspend,
    /// The program must end with this status.
    Ended(u8),
}

/// Runs the explorer until it quits, after the inputs of `script`. Returns the exit status.
pub fn run(mut explorer: Explorer, script: Script) -> io::Result<u8> {
    let (sender, events) = mpsc::channel();
    #[cfg(unix)]
    signals::forward(sender.clone())?;
    let _guard = guard::Guard::enter()?;
    input::forward(sender.clone());
    let mut terminal = Terminal::new(CrosstermBackend::new(BufWriter::with_capacity(1 << 16, io::stdout())))?;
    let mut script = script.0.into_iter();
    let mut last_tick = Instant::now();

    while !explorer.is_finished() {
        let has_started_work = start_jobs(&mut explorer, &sender);
        let mut event = match has_started_work {
            true => events.recv_timeout(BRIEF_WORK).ok(),
            // Keys that have queued up are all handled before the next frame.
            false => events.try_recv().ok(),
        };
        if event.is_none() {
            terminal.draw(|frame| explorer.draw(frame.buffer_mut()))?;
            event = match explorer.refresh_interval().is_none().then(|| script.next()).flatten() {
                Some(input) => Some(Event::Input(input)),
                None => wait(&events, &explorer, last_tick),
            };
        }
        if explorer.tick_interval().is_none() {
            last_tick = Instant::now();
        }
        match event {
            Some(Event::Input(input)) => explorer.handle(input),
            Some(Event::Finished(finished)) => explorer.finish(finished),
            Some(Event::Ended(status)) => return Ok(status),
            Some(Event::Suspend) => {
                guard::suspend()?;
                terminal.resize(terminal.size()?.into())?;
            }
            Some(Event::Resized) | None => {}
        }
        if explorer.tick_interval().is_some_and(|interval| last_tick.elapsed() >= interval) {
            last_tick = Instant::now();
            explorer.tick();
        }
    }
    Ok(0)
}

fn start_jobs(explorer: &mut Explorer, sender: &Sender<Event>) -> bool {
    let jobs = explorer.take_jobs();
    let has_jobs = !jobs.is_empty();
    for job in jobs {
        let sender = sender.clone();
        std::thread::spawn(move || sender.send(Event::Finished(job.run())).ok());
    }
    has_jobs
}

/// Sleeps until something happens or the screen is due to change. An idle explorer never wakes.
fn wait(events: &Receiver<Event>, explorer: &Explorer, last_tick: Instant) -> Option<Event> {
    let next_tick = explorer.tick_interval().map(|interval| interval.saturating_sub(last_tick.elapsed()));
    match next_tick.into_iter().chain(explorer.refresh_interval()).min() {
        Some(timeout) => events.recv_timeout(timeout).ok(),
        None => events.recv().ok(),
    }
}
