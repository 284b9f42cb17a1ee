//! Signals, and the closing of the terminal, as events.

use std::io;
use std::sync::mpsc::Sender;

use rustix::event::{PollFd, PollFlags, poll};
use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP};
use signal_hook::iterator::Signals;

use super::Event;

/// As a shell reports it.
fn ended_by(signal: i32) -> Event {
    Event::Ended(128 + signal as u8)
}

pub fn forward(sender: Sender<Event>) -> io::Result<()> {
    let mut signals = Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP])?;
    let on_hang_up = sender.clone();
    std::thread::spawn(move || {
        signals
            .forever()
            .try_for_each(|signal| sender.send(if signal == SIGTSTP { Event::Suspend } else { ended_by(signal) }))
            .ok()
    });
    // Only some processes get SIGHUP when their terminal closes. Polling for no events wakes on the hang-up alone.
    std::thread::spawn(move || {
        let stdout = io::stdout();
        let mut terminal = [PollFd::new(&stdout, PollFlags::empty())];
        while poll(&mut terminal, None) == Err(rustix::io::Errno::INTR) {}
        terminal[0].revents().contains(PollFlags::HUP).then(|| on_hang_up.send(ended_by(SIGHUP)).ok())
    });
    Ok(())
}
